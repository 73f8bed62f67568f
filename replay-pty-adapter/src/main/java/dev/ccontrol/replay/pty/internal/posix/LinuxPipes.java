package dev.ccontrol.replay.pty.internal.posix;

import com.sun.jna.Native;
import dev.ccontrol.replay.console.Lookahead;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Reopens other processes' pipes through {@code /proc}, and peeks into them with tee(2). */
public final class LinuxPipes {

  private LinuxPipes() {}

  /** Returns empty where the pipe cannot be reopened, as on other systems or for a socket. */
  public static Optional<Lookahead> lookahead(Path pipe) {
    return reopen(pipe, Os.O_NONBLOCK).map(Peeked::new);
  }

  public static boolean hasNoReader(Path pipe) {
    try (Fd writer = reopen(pipe, Os.O_WRONLY | Os.O_NONBLOCK).orElse(null)) {
      return writer != null && (writer.await(Fd.WRITABLE, 0) & Fd.BROKEN) != 0;
    }
  }

  /** Returns whether the last writer has gone within the time. */
  public static boolean awaitNoWriter(Path pipe, Duration limit) {
    try (Fd reader = reopen(pipe, Os.O_NONBLOCK).orElse(null)) {
      // With no event asked for, poll(2) returns early only for a hang-up.
      return reader != null && reader.await(0, (int) limit.toMillis()) != 0;
    }
  }

  public static boolean hasData(Path pipe) {
    try (Fd reader = reopen(pipe, Os.O_NONBLOCK).orElse(null)) {
      return reader != null && (reader.await(Fd.READABLE, 0) & Fd.READABLE) != 0;
    }
  }

  private static Optional<Fd> reopen(Path pipe, int flags) {
    try {
      return Os.LINUX ? Optional.of(Fd.open(CString.raw(pipe), flags)) : Optional.empty();
    } catch (ReplayException | LinkageError outOfReach) {
      return Optional.empty();
    }
  }

  private static final class Peeked implements Lookahead {
    private static final int SPLICE_F_NONBLOCK = 2;

    /**
     * A reader that opens a FIFO after its last writer left gets no hang-up event, so it must poll.
     */
    private static final int POLL_MILLIS = 100;

    private final Fd source;
    private final Fd.Pipe copy = Fd.pipe();

    Peeked(Fd source) {
      this.source = source;
    }

    @Override
    public Bytes peek(int max) {
      while (true) {
        int count = source.use(from -> copy.writer().use(to -> tee(from, to, max)));
        if (count == Fd.END) {
          return Bytes.EMPTY;
        }
        if (count > 0) {
          byte[] bytes = new byte[count];
          return Bytes.of(bytes, 0, Math.max(0, copy.reader().read(bytes)));
        }
        source.await(Fd.READABLE, POLL_MILLIS);
      }
    }

    /** Returns what {@link Fd#read} would. */
    private static int tee(int from, int to, int max) {
      long count = Tee.tee(from, to, max, SPLICE_F_NONBLOCK);
      if (count < 0 && (Libc.errno() == Os.EAGAIN || Libc.errno() == Os.EINTR)) {
        return 0;
      }
      return count == 0 ? Fd.END : Libc.check((int) count, "look into a pipe");
    }

    @Override
    public void take(int count) {
      source.read(new byte[count]);
    }

    @Override
    public void close() {
      source.close();
      copy.close();
    }
  }

  /** Kept out of {@link Libc}, whose functions must all exist on macOS too. */
  private static final class Tee {
    static {
      Native.register(Tee.class, Libc.LIBRARY);
    }

    private Tee() {}

    static native long tee(int from, int to, long count, int flags);
  }
}
