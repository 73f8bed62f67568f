package dev.ccontrol.replay.pty.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ccontrol.replay.pty.internal.posix.Libc;
import dev.ccontrol.replay.pty.internal.posix.Os;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Looks processes up. */
final class ProcessTable {
  private static final int PF_FORKNOEXEC = 0x40;
  private static final int STATE = 0;
  private static final int FLAGS = 6;

  private ProcessTable() {}

  /** Returns the processes of a session that have not ended. */
  static List<Integer> session(int id) {
    return all().filter(pid -> Libc.getsid(pid) == id && !isZombie(pid)).boxed().toList();
  }

  private static IntStream all() {
    if (!Os.LINUX) {
      return ProcessHandle.allProcesses().mapToInt(process -> (int) process.pid());
    }
    return Arrays.stream(Objects.requireNonNullElse(new File("/proc").list(), new String[0]))
        .filter(name -> Character.isDigit(name.charAt(0)))
        .mapToInt(Integer::parseInt);
  }

  /** Returns whether a process is known to be still the copy that {@code fork} made. */
  static boolean beforeExec(int pid) {
    return stat(pid, FLAGS)
        .filter(flags -> (Long.parseLong(flags) & PF_FORKNOEXEC) != 0)
        .isPresent();
  }

  private static boolean isZombie(int pid) {
    return stat(pid, STATE).filter("Z"::equals).isPresent();
  }

  /** Returns a field of {@code /proc/PID/stat}, counted from the one after the name. */
  private static Optional<String> stat(int pid, int field) {
    try {
      String stat = read("/proc/" + pid + "/stat");
      return Arrays.stream(stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1))
          .skip(field)
          .findFirst();
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  /** Reads a file of {@code /proc} through a stream, which an interrupt does not close. */
  static String read(String file) throws IOException {
    try (var in = new FileInputStream(file)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }
}
