package dev.ccontrol.replay.pty.internal.posix;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Objects;

/**
 * Starts a program on a terminal with pty4j's native {@code exec_pty}.
 *
 * <p>pty4j's Java classes are not used. Its process class can lose output and cannot tell a signal
 * from an exit code, and the layer below encodes arguments in the JVM's locale and needs Kotlin and
 * a logger that warns on stderr.
 */
public final class Pty4jLauncher {
  private static final String LIBRARY =
      "/resources/com/pty4j/native/linux/" + Platform.ARCH + "/libpty.so";
  private static final int SIG_SETMASK = 2;
  private static final int SIGSET_BYTES = 128;

  /**
   * Whether this launcher is for this system. pty4j's library is linked against glibc, so Alpine
   * cannot load it, and its fork of the JVM is known to crash on Intel Macs.
   */
  public static final boolean SUPPORTED =
      Libc.optional("gnu_get_libc_version").isPresent()
          && Pty4jLauncher.class.getResource(LIBRARY) != null;

  static {
    if (SUPPORTED) {
      load();
    }
  }

  private Pty4jLauncher() {}

  private static void load() {
    try {
      File file = Native.extractFromResourcePath(LIBRARY, Pty4jLauncher.class.getClassLoader());
      Native.register(Pty4jLauncher.class, NativeLibrary.getInstance(file.getPath()));
      if (file.getName().startsWith("jna")) { // a copy, not the resource itself
        Files.deleteIfExists(file.toPath());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Forks, and returns the child's id; it may not have reached {@code execve} yet. */
  public static int start(Exec exec, Pty pty) {
    byte[] blocked = new byte[SIGSET_BYTES];
    // The child inherits this thread's mask, in which the JVM blocks SIGQUIT.
    setMask(new byte[SIGSET_BYTES], blocked);
    try {
      int pid =
          exec_pty(
              CString.terminated(exec.path()),
              exec.nativeArgv(),
              exec.nativeEnv(),
              CString.terminated(Objects.requireNonNullElse(exec.cwd(), ".")),
              CString.terminated(pty.name()),
              pty.master().number(),
              CString.terminated(""),
              -1,
              0);
      return Libc.check(pid, "start a process");
    } finally {
      setMask(blocked, new byte[SIGSET_BYTES]);
    }
  }

  private static void setMask(byte[] mask, byte[] previous) {
    PosixSpawn.check(Libc.pthread_sigmask(SIG_SETMASK, mask, previous));
  }

  private static native int exec_pty(
      byte[] path,
      Pointer argv,
      Pointer envp,
      byte[] cwd,
      byte[] slaveName,
      int master,
      byte[] stderrSlaveName,
      int stderrMaster,
      int console);
}
