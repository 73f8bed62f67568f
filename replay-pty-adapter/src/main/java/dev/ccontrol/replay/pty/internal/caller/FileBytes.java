package dev.ccontrol.replay.pty.internal.caller;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** Reads a part of a file that a descriptor leads to, without moving that descriptor. */
final class FileBytes {
  /** The most that is kept of what a program reads from one descriptor. */
  static final int MAX = (int) Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

  private FileBytes() {}

  /** Returns the bytes in {@code [from, to)}, as far as the file has them. */
  static Bytes read(Path file, long from, long to) {
    try (var in = new RandomAccessFile(file.toFile(), "r")) {
      long length = Math.max(0, Math.min(to, in.length()) - from);
      if (length > MAX) {
        throw tooMuch(MAX);
      }
      byte[] bytes = new byte[(int) length];
      in.seek(from);
      in.readFully(bytes);
      return Bytes.of(bytes);
    } catch (IOException e) {
      throw new ReplayException(
          ErrorCode.E_IO, "cannot read a file that the caller has open: " + e.getMessage(), e);
    }
  }

  static ReplayException tooMuch(int limit) {
    return new ReplayException(
        ErrorCode.E_IO,
        "more than "
            + (limit >> 20)
            + " MiB passed through one of the call's descriptors, which is too much to record or"
            + " match. To leave it off the tape, pass --ignore-files /dev/fd/N with its number.");
  }
}
