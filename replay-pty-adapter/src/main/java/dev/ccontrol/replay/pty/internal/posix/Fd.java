package dev.ccontrol.replay.pty.internal.posix;

import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * A file descriptor that any thread may close. It is really closed only when the last call that
 * uses it has returned, so no call can reach another file that took over its number.
 */
public final class Fd implements AutoCloseable {
  public static final int READABLE = 0x1;
  public static final int WRITABLE = 0x4;

  /** POLLERR, POLLHUP or POLLNVAL. */
  public static final int BROKEN = 0x38;

  /** What {@link #read} and {@link #write} return when the other side has gone. */
  public static final int END = -1;

  private final int number;
  private int users;
  private boolean closed;

  Fd(int number) {
    this.number = number;
  }

  /** The two ends of a pipe. */
  public record Pipe(Fd reader, Fd writer) implements AutoCloseable {
    @Override
    public void close() {
      reader.close();
      writer.close();
    }
  }

  public static Pipe pipe() {
    int[] ends = new int[2];
    Libc.check(Libc.pipe(ends), "create a pipe");
    return new Pipe(own(ends[0]), own(ends[1]));
  }

  /** Opens a file by its raw path, or throws {@code E_IO}. */
  public static Fd open(String path, int flags) {
    String action = "open " + CString.text(path);
    return own(Libc.check(Libc.open(CString.terminated(path), flags), action));
  }

  /** Refers to stdin, stdout or stderr; not to be closed. */
  public static Fd standard(int number) {
    return new Fd(number);
  }

  private static Fd own(int number) {
    var fd = new Fd(number);
    fd.control(Os.FIOCLEX, new int[1]);
    return fd;
  }

  /** Returns the number, for a caller that knows that nobody closes it meanwhile. */
  public int number() {
    return number;
  }

  /** Makes reads and writes return 0 where they would block. */
  public void stopBlocking() {
    control(Os.FIONBIO, new int[] {1});
  }

  /** Returns how many bytes wait in a pipe, or a negative number once closed. */
  public int unread() {
    int[] count = new int[1];
    return control(Os.FIONREAD, count) ? count[0] : END;
  }

  /** Returns the number of bytes read, 0 if there are none yet, or {@link #END}. */
  public int read(byte[] buffer) {
    return use(fd -> transferred(Libc.read(fd, buffer, buffer.length)));
  }

  /** Returns the number of bytes written, 0 if there is no room yet, or {@link #END}. */
  public int write(byte[] bytes) {
    return use(fd -> transferred(Libc.write(fd, bytes, bytes.length)));
  }

  private static int transferred(long count) {
    if (count > 0) {
      return (int) count;
    }
    return count < 0 && (Libc.errno() == Os.EAGAIN || Libc.errno() == Os.EINTR) ? 0 : END;
  }

  /** Waits for events, at most this long unless negative, and returns those that came. */
  public int await(int events, int timeoutMillis) {
    return poll(List.of(this), new int[] {events}, timeoutMillis)[0];
  }

  /**
   * Waits until one descriptor has its events, and returns what each has. A closed one is {@link
   * #BROKEN} at once. A signal may end the wait early.
   */
  public static int[] poll(List<Fd> fds, int[] events, int timeoutMillis) {
    int count = fds.size();
    int[] pollfds = new int[2 * count]; // int fd; short events; short revents; little-endian
    int timeout = timeoutMillis;
    for (int i = 0; i < count; i++) {
      boolean open = fds.get(i).acquire();
      pollfds[2 * i] = open ? fds.get(i).number : -1;
      pollfds[2 * i + 1] = events[i];
      timeout = open ? timeout : 0;
    }
    Libc.poll(pollfds, count, timeout);
    int[] happened = new int[count];
    for (int i = 0; i < count; i++) {
      if (pollfds[2 * i] < 0) {
        happened[i] = BROKEN;
      } else {
        happened[i] = pollfds[2 * i + 1] >>> 16;
        fds.get(i).release();
      }
    }
    return happened;
  }

  boolean control(long request, int[] argument) {
    return use(fd -> Libc.ioctl(fd, request, argument)) == 0;
  }

  /** Makes a call with the number, or returns {@link #END} once closed. */
  int use(IntUnaryOperator call) {
    if (!acquire()) {
      return END;
    }
    try {
      return call.applyAsInt(number);
    } finally {
      release();
    }
  }

  private synchronized boolean acquire() {
    if (!closed) {
      users++;
    }
    return !closed;
  }

  private synchronized void release() {
    if (--users == 0 && closed) {
      Libc.close(number);
    }
  }

  @Override
  public synchronized void close() {
    if (acquire()) {
      closed = true;
      release();
    }
  }
}
