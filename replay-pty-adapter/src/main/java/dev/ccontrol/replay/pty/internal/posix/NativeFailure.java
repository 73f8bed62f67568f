package dev.ccontrol.replay.pty.internal.posix;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;

/** Explains why native code did not load. Loads none itself. */
public final class NativeFailure {
  static final String NOT_64_BIT = "a 64-bit JVM is needed";

  private NativeFailure() {}

  /** Returns the error for the user, with the advice that fits its cause. */
  public static ReplayException of(LinkageError error) {
    // After the first failure the JVM throws NoClassDefFoundError, with the reason as its cause.
    Throwable root = error;
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      root = cause;
    }
    String reason = root.toString().replaceAll("\\s+", " ");
    return new ReplayException(
        ErrorCode.E_IO,
        "cannot load the native code that starts programs (" + reason + "); " + advice(reason),
        error);
  }

  /** JNA throws one type for all its failures, so only the words tell them apart. */
  private static String advice(String reason) {
    if (reason.contains(NOT_64_BIT)) {
      return "install one, and set JAVA_HOME";
    }
    if (reason.contains("Error looking up") || reason.contains("GLIBC_")) {
      return "this system's C library is too old. ccontrol needs glibc 2.17, musl or macOS";
    }
    if (reason.contains("not found in resource path")) {
      return "JNA has no library for this system. Replay here, and record on x86-64 or ARM64";
    }
    if (reason.contains("incompatible JNA")
        || reason.contains("NoSuchMethodError")
        || reason.contains("ClassNotFoundException")) {
      return "put one copy of JNA, 5.12 or newer, on the class path";
    }
    return "it is unpacked to ~/.cache or the temporary folder, where files must be writable and"
        + " executable. Name another folder with CCONTROL_JAVA_OPTS=-Djna.tmpdir=FOLDER, or give"
        + " that option to your own JVM";
  }
}
