package dev.ccontrol.replay.pty.internal.console;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.text.Bytes;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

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
      throw new ReplayException(ErrorCode.E_IO, "cannot read stdin: " + e.getMessage(), e);
    }
  }

  void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
