package dev.ccontrol.replay.pty.internal.posix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The C library, mapped directly. Strings are passed as {@link CString} makes them. */
public final class Libc {
  static final NativeLibrary LIBRARY = NativeLibrary.getProcess();

  static {
    if (Native.POINTER_SIZE != Long.BYTES) {
      throw new UnsatisfiedLinkError("a 64-bit JVM is needed");
    }
    Native.register(Libc.class, LIBRARY);
  }

  private Libc() {}

  /** Returns the error of this thread's last call. */
  public static int errno() {
    return Native.getLastError();
  }

  /** Returns a call's result, or throws {@code E_IO} if that is negative. */
  public static int check(int result, String action) {
    if (result < 0) {
      String reason = strerror(errno());
      throw new ReplayException(ErrorCode.E_IO, "cannot " + action + ": " + reason);
    }
    return result;
  }

  /** Returns a function that some C libraries lack. */
  static Optional<Function> optional(String name) {
    try {
      return Optional.of(LIBRARY.getFunction(name));
    } catch (UnsatisfiedLinkError missing) {
      return Optional.empty();
    }
  }

  /** Returns this process's environment as raw {@code NAME=value} strings. */
  public static List<String> environment() {
    Pointer address =
        Os.MAC
            ? LIBRARY.getFunction("_NSGetEnviron").invokePointer(new Object[0])
            : LIBRARY.getGlobalVariableAddress("environ");
    return List.of(address.getPointer(0).getStringArray(0, ISO_8859_1.name()));
  }

  /**
   * Calls the variadic {@code ioctl}. Apple's arm64 looks for the argument in the first stack slot
   * and all others in the third register, so it is put in both.
   */
  static int ioctl(int fd, long request, int[] argument) {
    return Os.MAC
        ? ioctl(fd, request, argument, 0, 0, 0, 0, 0, argument)
        : ioctl(fd, request, argument, 0, 0, 0, 0, 0, null);
  }

  private static native int ioctl(
      int fd,
      long request,
      int[] inRegister,
      long r3,
      long r4,
      long r5,
      long r6,
      long r7,
      int @Nullable [] onStack);

  public static native String strerror(int errno);

  public static native int access(byte[] path, int mode);

  public static native long getcwd(byte[] buffer, long size);

  public static native int kill(int pid, int signal);

  public static native int flock(int fd, int operation);

  public static native int getsid(int pid);

  public static native int getpgid(int pid);

  public static native int waitid(int idType, int id, int[] info, int options);

  static native int open(byte[] path, int flags);

  static native int close(int fd);

  static native int dup(int fd);

  static native long lseek(int fd, long offset, int whence);

  static native int pipe(int[] ends);

  static native long read(int fd, byte[] buffer, long count);

  static native long write(int fd, byte[] buffer, long count);

  static native int poll(int[] pollfds, long count, int timeoutMillis);

  static native long syscall(long number, long a, long b, long c, long d);

  static native int grantpt(int fd);

  static native int unlockpt(int fd);

  static native int ptsname_r(int fd, byte[] name, long size);

  static native int tcgetpgrp(int fd);

  static native int tcgetattr(int fd, byte[] termios);

  static native int tcsetattr(int fd, int when, byte[] termios);

  static native int pthread_sigmask(int how, byte[] set, byte[] previous);
}
