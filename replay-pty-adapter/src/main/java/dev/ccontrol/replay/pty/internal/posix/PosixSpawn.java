package dev.ccontrol.replay.pty.internal.posix;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.ReplayException;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Starts a program in the state that a {@link Spawn} describes.
 *
 * <p>{@code posix_spawn} cannot set a umask or ignore a signal. In older C libraries it cannot
 * change the folder (glibc before 2.29) or make a session (before 2.26) either. On macOS it cannot
 * give a session its terminal. For those steps the new process begins as {@code setsid} or {@code
 * sh}, which then becomes the program.
 */
public final class PosixSpawn {
  private static final int SETPGROUP = 0x2;
  private static final int SETSIGDEF = 0x4;
  private static final int SETSIGMASK = 0x8;
  private static final int SETSID = Os.MAC ? 0x400 : 0x80;
  private static final int CLOEXEC_DEFAULT = Os.MAC ? 0x4000 : 0;
  private static final int ENOENT = 2;
  private static final int ENOEXEC = 8;
  private static final int EBADF = 9;
  private static final int STRUCT_BYTES = 512;
  private static final int SIGSET_BYTES = 128;
  private static final Optional<Function> ADD_CHDIR =
      Libc.optional("posix_spawn_file_actions_addchdir_np");
  private static final Optional<Function> ADD_CLOSE_FROM =
      Libc.optional("posix_spawn_file_actions_addclosefrom_np");

  static {
    Native.register(PosixSpawn.class, Libc.LIBRARY);
  }

  private PosixSpawn() {}

  /**
   * Returns the child's id.
   *
   * @throws LaunchException if the system refuses to run the program
   */
  public static int start(Exec program, Spawn spawn) {
    try (var actions = new Memory(STRUCT_BYTES);
        var attributes = new Memory(STRUCT_BYTES)) {
      check(posix_spawn_file_actions_init(actions));
      check(posix_spawnattr_init(attributes));
      try {
        Exec exec = withoutNeedlessChdir(program);
        if (!describe(attributes, spawn)) {
          exec = throughSetsid(throughShell(exec, spawn));
        } else if (needsShell(exec, spawn)) {
          exec = throughShell(exec, spawn);
        } else if (spawn.terminal() != null) {
          openTerminal(actions, spawn);
        }
        arrange(actions, spawn.fds());
        if (exec.cwd() != null) {
          Object[] arguments = {actions, CString.terminated(exec.cwd())};
          check(ADD_CHDIR.orElseThrow().invokeInt(arguments));
        }
        return run(exec, actions, attributes);
      } finally {
        posix_spawnattr_destroy(attributes);
        posix_spawn_file_actions_destroy(actions);
      }
    }
  }

  private static int run(Exec exec, Pointer actions, Pointer attributes) {
    int[] pid = new int[1];
    byte[] path = CString.terminated(exec.path());
    int error = posix_spawn(pid, path, actions, attributes, exec.nativeArgv(), exec.nativeEnv());
    if (error != 0) {
      throw failure(exec, error);
    }
    return pid[0];
  }

  /** Tells a fault of the program's file from a lack of resources or of the working folder. */
  private static ReplayException failure(Exec exec, int error) {
    String detail = "cannot start " + exec + ": " + Libc.describe(error);
    if (Libc.isShortage(error)) {
      return new ReplayException(ErrorCode.E_IO, detail);
    }
    String cwd = exec.cwd();
    if (cwd != null && Libc.access(CString.terminated(cwd + "/."), 0) != 0) {
      return new ReplayException(
          ErrorCode.E_IO, detail + "; its folder " + CString.text(cwd) + " cannot be entered");
    }
    return switch (error) {
      case ENOENT ->
          LaunchException.noInterpreter(detail + "; the loader or interpreter it names is missing");
      case ENOEXEC ->
          LaunchException.notExecutable(detail + "; check that it is built for this machine");
      default -> LaunchException.notExecutable(detail);
    };
  }

  /** Saves the shell where the C library cannot change the folder, and there is no need to. */
  private static Exec withoutNeedlessChdir(Exec exec) {
    return ADD_CHDIR.isEmpty() && Libc.workingFolder().equals(exec.cwd())
        ? new Exec(exec.path(), exec.argv(), exec.env(), null)
        : exec;
  }

  /** Sets the signals and the group, and returns false if the C library cannot make a session. */
  private static boolean describe(Pointer attributes, Spawn spawn) {
    int flags = SETSIGDEF | SETSIGMASK | CLOEXEC_DEFAULT;
    boolean makesSessions = posix_spawnattr_setflags(attributes, (short) (flags | SETSID)) == 0;
    if (spawn.group() > 0) {
      check(posix_spawnattr_setpgroup(attributes, spawn.group()));
      flags |= SETPGROUP;
    } else if (spawn.group() == 0 && makesSessions) {
      flags |= SETSID;
    }
    check(posix_spawnattr_setflags(attributes, (short) flags));
    var signals = new BitSet();
    signals.set(0, Os.MAC ? 31 : 64); // Bit 0 is signal 1.
    if (!makesSessions) {
      // An old glibc gives up on a signal that it cannot reset: KILL, STOP and its own two.
      IntStream.of(9, 19, 32, 33).forEach(number -> signals.clear(number - 1));
    }
    byte[] all = Arrays.copyOf(signals.toByteArray(), SIGSET_BYTES);
    check(posix_spawnattr_setsigdefault(attributes, all));
    check(
        posix_spawnattr_setsigmask(attributes, spawn.blockSignals() ? all : new byte[all.length]));
    return makesSessions || spawn.group() != 0;
  }

  private static boolean needsShell(Exec exec, Spawn spawn) {
    return spawn.umask() != null
        || !spawn.ignored().isEmpty()
        || (Os.MAC && spawn.terminal() != null)
        || (exec.cwd() != null && ADD_CHDIR.isEmpty());
  }

  private static Exec throughShell(Exec exec, Spawn spawn) {
    var script = new StringBuilder();
    if (spawn.umask() != null) {
      script.append("umask ").append(spawn.umask()).append("; ");
    }
    spawn.ignored().forEach(signal -> script.append("trap '' ").append(signal).append("; "));
    if (spawn.terminal() != null) {
      // A session leader gains the first terminal that it opens.
      script.append("true <>").append(ShellExec.quoted(spawn.terminal())).append(" && ");
    }
    if (exec.cwd() != null) {
      script.append("cd -P ").append(ShellExec.quoted(exec.cwd())).append(" && ");
    }
    // The program keeps its argv[0] if env, given that, finds the same file as we did.
    String name = exec.argv().get(0);
    boolean found = name.contains("/") || exec.env().containsKey("PATH");
    var argv = new ArrayList<>(List.of("/bin/sh", "-c", script + "exec \"$@\"", "sh"));
    argv.addAll(ShellExec.command(exec, found ? name : exec.path()));
    return new Exec("/bin/sh", argv, ShellExec.exported(exec), null);
  }

  private static Exec throughSetsid(Exec shell) {
    String setsid = ShellExec.tool("setsid");
    if (!new File(setsid).canExecute()) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "this system's C library cannot start a process in a new session, and there is no"
              + " /usr/bin/setsid to do it; install util-linux");
    }
    var argv = new ArrayList<>(List.of(setsid));
    argv.addAll(shell.argv());
    return new Exec(setsid, argv, shell.env(), null);
  }

  /** On Linux, file actions run in the new session, whose leader gains the terminal it opens. */
  private static void openTerminal(Pointer actions, Spawn spawn) {
    byte[] path = CString.terminated(Objects.requireNonNull(spawn.terminal()));
    check(posix_spawn_file_actions_addopen(actions, spare(spawn.fds()), path, Os.O_RDWR, 0));
  }

  /** Returns the first number that is above all sources and targets. */
  private static int spare(Map<Integer, Fd> fds) {
    int highestSource = fds.values().stream().mapToInt(Fd::number).max().orElse(0);
    return 1 + Math.max(highestSource, Collections.max(fds.keySet()));
  }

  private static void arrange(Pointer actions, Map<Integer, Fd> fds) {
    // Each is first copied to a spare number, since one's target number may be another's source.
    int spare = spare(fds);
    List<Map.Entry<Integer, Fd>> moves = List.copyOf(fds.entrySet());
    for (int i = 0; i < moves.size(); i++) {
      check(posix_spawn_file_actions_adddup2(actions, moves.get(i).getValue().number(), spare + i));
    }
    for (int i = 0; i < moves.size(); i++) {
      check(posix_spawn_file_actions_adddup2(actions, spare + i, moves.get(i).getKey()));
      check(posix_spawn_file_actions_addclose(actions, spare + i));
    }
    if (!Os.MAC) {
      closeOthers(actions, fds);
    }
  }

  private static void closeOthers(Pointer actions, Map<Integer, Fd> fds) {
    int first = Collections.max(fds.keySet()) + 1;
    // Before glibc 2.34 and on musl, each number is closed by itself. The margin is for files that
    // other threads open meanwhile.
    int end = ADD_CLOSE_FROM.isPresent() ? first : Math.max(first, highestOpen() + 32);
    for (int number = 0; number < end; number++) {
      if (!fds.containsKey(number)) {
        int error = posix_spawn_file_actions_addclose(actions, number);
        check(error == EBADF ? 0 : error); // A number past the limit cannot be open.
      }
    }
    ADD_CLOSE_FROM.ifPresent(add -> check(add.invokeInt(new Object[] {actions, first})));
  }

  private static int highestOpen() {
    String[] open = new File("/proc/self/fd").list();
    if (open == null) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "cannot start a process: /proc/self/fd cannot be listed; mount /proc, or raise ulimit -n");
    }
    return Arrays.stream(open).mapToInt(Integer::parseInt).max().orElse(0);
  }

  /** These functions return their error. They give EBADF for a number past the open-file limit. */
  static void check(int error) {
    if (error != 0) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "cannot start a process: " + Libc.describe(error == EBADF ? Libc.EMFILE : error));
    }
  }

  private static native int posix_spawn(
      int[] pid, byte[] path, Pointer actions, Pointer attributes, Pointer argv, Pointer envp);

  private static native int posix_spawn_file_actions_init(Pointer actions);

  private static native int posix_spawn_file_actions_destroy(Pointer actions);

  private static native int posix_spawn_file_actions_addopen(
      Pointer actions, int fd, byte[] path, int flags, int mode);

  private static native int posix_spawn_file_actions_adddup2(Pointer actions, int from, int to);

  private static native int posix_spawn_file_actions_addclose(Pointer actions, int fd);

  private static native int posix_spawnattr_init(Pointer attributes);

  private static native int posix_spawnattr_destroy(Pointer attributes);

  private static native int posix_spawnattr_setflags(Pointer attributes, short flags);

  private static native int posix_spawnattr_setpgroup(Pointer attributes, int group);

  private static native int posix_spawnattr_setsigmask(Pointer attributes, byte[] set);

  private static native int posix_spawnattr_setsigdefault(Pointer attributes, byte[] set);
}
