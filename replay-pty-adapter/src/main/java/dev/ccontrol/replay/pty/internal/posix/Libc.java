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
  static final int EMFILE = 24;
  private static final int ENOMEM = 12;
  private static final int ENFILE = 23;

  static {
    if (Native.POINTER_SIZE != Long.BYTES) {
      throw new UnsatisfiedLinkError(NativeFailure.NOT_64_BIT);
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
      String reason = describe(errno());
      throw new ReplayException(ErrorCode.E_IO, "cannot " + action + ": " + reason);
    }
    return result;
  }

  /** Returns an error's text, and what to do if a limit caused it. */
  static String describe(int error) {
    String text = strerror(error);
    if (error == EMFILE) {
      return "too many open files; close some sessions or raise ulimit -n";
    }
    return error == Os.EAGAIN
        ? text + "; raise the limit on processes (ulimit -u, or the container's)"
        : text;
  }

  /** Returns whether an error means that memory, processes or descriptors have run out. */
  static boolean isShortage(int error) {
    return error == Os.EAGAIN || error == ENOMEM || error == ENFILE || error == EMFILE;
  }

  /** Returns this process's working folder as a raw string, or "." if it has no path any more. */
  public static String workingFolder() {
    byte[] buffer = new byte[4096];
    return getcwd(buffer, buffer.length) == 0 ? "." : CString.read(buffer);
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

  private static native String strerror(int errno);

  public static native int access(byte[] path, int mode);

  private static native long getcwd(byte[] buffer, long size);

  /**
   * Fails only if the process has ended or is another user's. Callers that ignore the result find
   * that out by waiting for the process.
   */
  public static native int kill(int pid, int signal);

  public static native int flock(int fd, int operation);

  public static native int getsid(int pid);

  public static native int getpgid(int pid);

  public static native int waitid(int idType, int id, int[] info, int options);

  static native int open(byte[] path, int flags);

  /** Frees the number even if it fails, and must not be repeated, so the result is of no use. */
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
