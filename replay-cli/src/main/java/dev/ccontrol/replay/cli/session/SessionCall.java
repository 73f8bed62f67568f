package dev.ccontrol.replay.cli.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.OsText;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;

/** The server's side of one command that {@code lib/sessions.sh} hands over. */
final class SessionCall implements AutoCloseable {
  private final FileOutputStream reply;
  private final List<String> words;

  private SessionCall(FileOutputStream reply, List<String> words) {
    this.reply = reply;
    this.words = words;
  }

  /** Takes the request, and tells the caller so. Both FIFOs are deleted once they are open. */
  @SuppressWarnings(
      "try") // The first stream is open only so that opening the second does not block.
  static SessionCall accept(Path stem) throws IOException {
    File in = new File(stem + ".in");
    File out = new File(stem + ".out");
    if (!out.exists()) {
      throw new FileNotFoundException(out.getPath());
    }
    try (var unblocker = new RandomAccessFile(out, "rw");
        var request = new FileInputStream(in)) {
      var bytes = new ByteArrayOutputStream();
      request.transferTo(bytes);
      List<String> words = List.of(bytes.toString(ISO_8859_1).split("\0", -1));
      var reply = new FileOutputStream(out);
      reply.write('\n');
      // Each word ends in a NUL, so the last piece is empty.
      return new SessionCall(
          reply,
          words.subList(0, words.size() - 1).stream()
              .map(word -> OsText.decode(Bytes.ofLatin1(word)))
              .toList());
    } finally {
      in.delete();
      out.delete();
    }
  }

  /** Returns whether the whole request came. It does not if its sender was killed. */
  boolean isWhole() {
    return words.size() > 2 && words.get(1).equals(String.valueOf(words.size() - 2));
  }

  /** Returns the caller's working folder. */
  String folder() {
    return words.get(0);
  }

  /** Returns the command line, without {@code ccontrol}. */
  List<String> args() {
    return words.subList(2, words.size());
  }

  /**
   * Sends the command's outcome. The caller ends once this call is closed, or the server has ended.
   */
  void answer(int status, String stderr, byte[] stdout) throws IOException {
    List<String> lines = stderr.lines().toList();
    var message = new ByteArrayOutputStream();
    message.writeBytes((status + " " + lines.size() + "\n").getBytes(UTF_8));
    lines.forEach(line -> message.writeBytes((line + "\n").getBytes(UTF_8)));
    message.writeBytes(stdout);
    message.writeTo(reply);
  }

  @Override
  public void close() throws IOException {
    reply.close();
  }
}
