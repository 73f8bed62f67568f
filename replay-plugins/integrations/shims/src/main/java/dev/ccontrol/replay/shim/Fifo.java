package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.text.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;

/** One end of a FIFO, opened without waiting for the other. Closing it ends a blocked call. */
final class Fifo implements AutoCloseable {
  private static final int BLOCK = 4096;

  private final FileChannel channel;
  private final ByteBuffer block = ByteBuffer.allocate(BLOCK);

  /** What has been read and not yet returned. One thread reads at a time. */
  private Bytes unread = Bytes.EMPTY;

  private Fifo(FileChannel channel) {
    this.channel = channel;
  }

  /** Opens both ends, so that reading never meets the end of the data. */
  static Fifo both(Path path) throws IOException {
    return new Fifo(FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE));
  }

  static Fifo reading(Path path) throws IOException {
    return oneEnd(path, StandardOpenOption.READ);
  }

  static Fifo writing(Path path) throws IOException {
    return oneEnd(path, StandardOpenOption.WRITE);
  }

  private static Fifo oneEnd(Path path, StandardOpenOption end) throws IOException {
    Fifo peer = both(path);
    try (peer) {
      return new Fifo(FileChannel.open(path, end));
    }
  }

  /** Blocks until there is something to read. False if the writers have gone, or this is closed. */
  boolean awaitData() {
    if (unread.isEmpty()) {
      try {
        channel.read(block.clear());
      } catch (IOException closed) {
        return false;
      }
      unread = Bytes.of(block.array(), 0, block.position());
    }
    return !unread.isEmpty();
  }

  /** Reads a field that ends in NUL, and returns it without that. */
  Bytes readField() throws EOFException {
    var parts = new ArrayList<Bytes>();
    while (awaitData()) {
      int end = unread.indexOf(0, 0);
      if (end >= 0) {
        parts.add(unread.slice(0, end));
        unread = unread.slice(end + 1, unread.length());
        return Bytes.join(parts);
      }
      parts.add(unread);
      unread = Bytes.EMPTY;
    }
    throw new EOFException("the shim ended in the middle of a report");
  }

  /** Reads until the writers have gone, or this is closed. */
  Bytes readToEnd() {
    var parts = new ArrayList<Bytes>();
    for (; awaitData(); unread = Bytes.EMPTY) {
      parts.add(unread);
    }
    return Bytes.join(parts);
  }

  /** Empties, without blocking, a FIFO of which this is both ends and that holds no NUL. */
  void discardContent() throws IOException {
    write(Bytes.of(new byte[1]));
    readField();
  }

  boolean isOpen() {
    return channel.isOpen();
  }

  /** Returns false if the reader has gone or this is closed. */
  boolean write(Bytes data) {
    try {
      for (ByteBuffer rest = data.asBuffer(); rest.hasRemaining(); ) {
        channel.write(rest);
      }
      return true;
    } catch (IOException gone) {
      return false;
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
