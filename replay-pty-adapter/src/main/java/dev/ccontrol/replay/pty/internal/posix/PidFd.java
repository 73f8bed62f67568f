package dev.ccontrol.replay.pty.internal.posix;

import dev.ccontrol.replay.launch.ExitStatus;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Refers to one process even after its id has been reused. It needs Linux 5.3 or later. */
public final class PidFd implements AutoCloseable {
  private static final int SYS_PIDFD_SEND_SIGNAL = 424;
  private static final int SYS_PIDFD_OPEN = 434;
  private static final int SYS_PIDFD_GETFD = 438;
  private static final long PIDFD_GET_INFO = 0xc040ff0bL;
  private static final int PIDFD_INFO_EXIT = 0x8;
  private static final int EXIT_CODE_FIELD = 15;
  private static final int SLEEP_MILLIS = 5;

  private final int pid;
  private final @Nullable Fd fd;

  /** Opens a pidfd. On a system without them, the plain id is used. */
  public PidFd(int pid) {
    long number = Os.LINUX ? Libc.syscall(SYS_PIDFD_OPEN, pid, 0, 0, 0) : -1;
    this.pid = pid;
    this.fd = number < 0 ? null : new Fd((int) number);
  }

  public int pid() {
    return pid;
  }

  /** Sends a signal, and returns whether the process was there to get it. */
  public boolean signal(int signal) {
    return fd == null
        ? Libc.kill(pid, signal) == 0
        : fd.use(n -> (int) Libc.syscall(SYS_PIDFD_SEND_SIGNAL, n, signal, 0, 0)) == 0;
  }

  /**
   * Returns a copy of one of the process's descriptors, which shares its position and its locks. It
   * needs Linux 5.6 or later, and the right to trace the process.
   */
  public Optional<Fd> copyOf(int descriptor) {
    int copy =
        fd == null ? -1 : fd.use(n -> (int) Libc.syscall(SYS_PIDFD_GETFD, n, descriptor, 0, 0));
    return copy < 0 ? Optional.empty() : Optional.of(new Fd(copy));
  }

  /** Waits at most this long for the process to end. May return early. */
  public void awaitEnd(int millis) {
    if (fd == null) {
      Libc.poll(new int[2], 0, Math.min(millis, SLEEP_MILLIS));
    } else {
      fd.await(Fd.READABLE, millis);
    }
  }

  /** Returns how the process ended, once its parent has reaped it. Linux 6.15 and later. */
  public Optional<ExitStatus> status() {
    int[] info = new int[16];
    info[0] = PIDFD_INFO_EXIT;
    if (fd == null || !fd.control(PIDFD_GET_INFO, info) || (info[0] & PIDFD_INFO_EXIT) == 0) {
      return Optional.empty();
    }
    int status = info[EXIT_CODE_FIELD];
    int signal = status & 0x7f;
    return Optional.of(signal == 0 ? ExitStatus.exited((status >> 8) & 0xff) : Os.killedBy(signal));
  }

  @Override
  public void close() {
    if (fd != null) {
      fd.close();
    }
  }
}
