package dev.ccontrol.replay.pty.internal.posix;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

  private static final int WRITE_BYTES = 64 * 1024;
  private static final int CLOSE_CHECK_MILLIS = 100;
  private static final int SEEK_SET = 0;
  private static final int SEEK_CUR = 1;

  /** The C library has a function for this call only since glibc 2.27. */
  private static final int SYS_MEMFD_CREATE =
      switch (System.getProperty("os.arch", "")) {
        case "amd64" -> 319;
        case "aarch64", "riscv64" -> 279;
        default -> -1;
      };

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

  /** Refers to a descriptor that this process was started with; not to be closed. */
  public static Fd standard(int number) {
    return new Fd(number);
  }

  /** Returns a copy of one of this process's descriptors, or throws {@code E_IO}. */
  public static Fd duplicate(int number) {
    return own(Libc.check(Libc.dup(number), "copy descriptor " + number));
  }

  /** Makes an empty file that lives in memory and has no name. It needs Linux 3.17 or later. */
  public static Optional<Fd> memoryFile() {
    if (!Os.LINUX || SYS_MEMFD_CREATE < 0) {
      return Optional.empty();
    }
    try (var name = new Memory(16)) {
      name.setString(0, "ccontrol");
      long number = Libc.syscall(SYS_MEMFD_CREATE, Pointer.nativeValue(name), 0, 0, 0);
      return number < 0 ? Optional.empty() : Optional.of(own((int) number));
    }
  }

  private static Fd own(int number) {
    var fd = new Fd(number);
    try {
      fd.require(Os.FIOCLEX, new int[1], "keep a descriptor from other programs");
      return fd;
    } catch (ReplayException e) {
      fd.close();
      throw e;
    }
  }

  /** Returns the number, for a caller that knows that nobody closes it meanwhile. */
  public int number() {
    return number;
  }

  /** Returns the path by which Linux opens the same file again, while this stays open. */
  public Path procPath() {
    return Path.of("/proc/self/fd/" + number);
  }

  /** Returns the position in a file, or a negative number if there is none. */
  public long position() {
    return seek(0, SEEK_CUR);
  }

  /** Moves to a position in a file, or throws {@code E_IO}. */
  public void moveTo(long position) {
    Libc.check((int) Math.min(0, seek(position, SEEK_SET)), "seek in a file");
  }

  private long seek(long offset, int whence) {
    if (!acquire()) {
      return END;
    }
    try {
      return Libc.lseek(number, offset, whence);
    } finally {
      release();
    }
  }

  /** Writes all the bytes, waiting for room, and returns false if that fails or this is closed. */
  public boolean writeFully(Bytes data) {
    int done = 0;
    while (done < data.length()) {
      int count = write(data.slice(done, Math.min(data.length(), done + WRITE_BYTES)).toArray());
      if (count == END) {
        return false;
      }
      if (count == 0) {
        await(WRITABLE, CLOSE_CHECK_MILLIS);
      }
      done += count;
    }
    return true;
  }

  /** Without blocking, reads and writes return 0 where they would wait. */
  public void setBlocking(boolean blocking) {
    require(Os.FIONBIO, new int[] {blocking ? 0 : 1}, "change whether a descriptor blocks");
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
    int result = Libc.poll(pollfds, count, timeout);
    int error = result < 0 ? Libc.errno() : 0;
    int[] happened = new int[count];
    for (int i = 0; i < count; i++) {
      if (pollfds[2 * i] < 0) {
        happened[i] = BROKEN;
      } else {
        happened[i] = pollfds[2 * i + 1] >>> 16;
        fds.get(i).release();
      }
    }
    if (error != 0 && error != Os.EINTR && error != Os.EAGAIN) {
      throw new ReplayException(
          ErrorCode.E_IO, "cannot wait for a program's streams: " + Libc.describe(error));
    }
    return happened;
  }

  /** Makes an {@code ioctl} call unless this is closed, and throws {@code E_IO} if that fails. */
  void require(long request, int[] argument, String action) {
    use(fd -> Libc.check(Libc.ioctl(fd, request, argument), action));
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
