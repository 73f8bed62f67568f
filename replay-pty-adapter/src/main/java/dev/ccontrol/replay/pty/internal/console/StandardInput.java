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
 * Unbuffered reads from stdin. It uses a channel because closing one interrupts a blocked read,
 * which then takes no later input. The underlying stream ignores that close, so stdin stays open.
 */
final class StandardInput {
  private static final int MAX_BYTES = 64 * 1024;
  private static final int CLOSE_CHECK_MILLIS = 100;

  private final FileChannel channel =
      new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {}
      }.getChannel();

  private Optional<Lookahead> view = Optional.empty();

  Bytes read(int max) {
    byte[] bytes = new byte[Math.min(max, MAX_BYTES)];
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
    if (channel.isOpen() && canLookAhead()) {
      view =
          Files.isRegularFile(StreamKind.path(0))
              ? Optional.of(new FileLookahead(channel))
              : LinuxPipes.lookahead(StreamKind.path(0));
    }
    return view;
  }

  static ReplayException unreadable(IOException cause) {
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
