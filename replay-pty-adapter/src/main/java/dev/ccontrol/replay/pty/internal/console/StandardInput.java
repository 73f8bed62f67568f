package dev.ccontrol.replay.pty.internal.console;

import dev.ccontrol.replay.console.Lookahead;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.LinuxPipes;
import dev.ccontrol.replay.text.Bytes;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Optional;

/**
 * Unbuffered reads from stdin. Closing a channel breaks its blocked read off with a signal, so that
 * the read takes nothing that comes later; the stream behind this one keeps stdin itself open.
 */
final class StandardInput {
  private static final int MOST_BYTES = 64 * 1024;
  private static final int CLOSE_CHECK_MILLIS = 100;

  private final FileChannel channel =
      new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {}
      }.getChannel();

  private Optional<Lookahead> view = Optional.empty();

  Bytes read(int max) {
    byte[] bytes = new byte[Math.min(max, MOST_BYTES)];
    try {
      int count;
      while ((count = channel.read(ByteBuffer.wrap(bytes))) == 0 && max > 0) {
        // Whoever shares stdin has made it non-blocking.
        Fd.standard(0).await(Fd.READABLE, CLOSE_CHECK_MILLIS);
      }
      return Bytes.of(bytes, 0, Math.max(count, 0));
    } catch (ClosedChannelException closed) {
      return Bytes.EMPTY;
    } catch (IOException e) {
      if (!Files.isRegularFile(StreamKind.path(0))) {
        return Bytes.EMPTY; // a terminal that hung up, a reset socket, or the stdin of nohup
      }
      throw unreadable(e);
    }
  }

  /** A file can be looked into, and on Linux a pipe, but not a socket. */
  boolean canLookAhead() {
    return Files.isRegularFile(StreamKind.path(0))
        || (StreamKind.of(0) == StreamKind.PIPE && StreamKind.target(0).matches("(?s)pipe:.*|/.*"));
  }

  synchronized Optional<Lookahead> lookahead() {
    if (channel.isOpen()) {
      view =
          Files.isRegularFile(StreamKind.path(0))
              ? Optional.of(new FileView())
              : new LinuxPipes().lookahead(StreamKind.path(0));
    }
    return view;
  }

  private final class FileView implements Lookahead {
    @Override
    public Bytes peek(int max) {
      byte[] bytes = new byte[Math.min(max, MOST_BYTES)];
      try {
        return Bytes.of(
            bytes, 0, Math.max(0, channel.read(ByteBuffer.wrap(bytes), channel.position())));
      } catch (ClosedChannelException closed) {
        return Bytes.EMPTY;
      } catch (IOException e) {
        throw unreadable(e);
      }
    }

    @Override
    public void take(int count) {
      try {
        channel.position(channel.position() + count);
      } catch (IOException e) {
        throw unreadable(e);
      }
    }

    @Override
    public void close() {}
  }

  private static ReplayException unreadable(IOException cause) {
    return new ReplayException(ErrorCode.E_IO, "cannot read stdin: " + cause.getMessage(), cause);
  }

  synchronized void close() {
    view.ifPresent(Lookahead::close);
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
