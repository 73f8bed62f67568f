package dev.ccontrol.replay.pty.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ccontrol.replay.pty.internal.posix.Libc;
import dev.ccontrol.replay.pty.internal.posix.Os;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Looks processes up. */
public final class ProcessTable {
  private static final int PF_FORKNOEXEC = 0x40;
  private static final int STATE = 0;
  private static final int PARENT = 1;
  private static final int GROUP = 2;
  private static final int SESSION = 3;
  private static final int TERMINAL = 4;
  private static final int LAST_STANDARD_SIGNAL = 31;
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

  /** Returns the id of a process's parent, or 0 if that cannot be told. */
  public static int parent(int pid) {
    return number(pid, PARENT);
  }

  /** Returns a process's group if its controlling terminal is this process's too, and else 0. */
  public static int groupAtOurTerminal(int pid) {
    return number(pid, TERMINAL) != 0 && number(pid, SESSION) == Libc.getsid(0)
        ? number(pid, GROUP)
        : 0;
  }

  private static int number(int pid, int field) {
    return stat(pid, field).map(Integer::parseInt).orElse(0);
  }

  /** Returns a field of {@code /proc/PID/status}; empty if there is none. */
  public static String status(int pid, String name) {
    try {
      String all = read("/proc/" + pid + "/status");
      int line = all.indexOf("\n" + name + ":");
      return line < 0
          ? ""
          : all.substring(line + name.length() + 2, all.indexOf('\n', line + 1)).strip();
    } catch (IOException gone) {
      return "";
    }
  }

  /** Returns the numbers of the standard signals in a field of {@code /proc/PID/status}. */
  public static Set<Integer> signals(int pid, String field) {
    return signals(status(pid, field));
  }

  /** Returns the numbers of the standard signals in a mask of hex digits, which may be empty. */
  public static Set<Integer> signals(String mask) {
    var bits = new BigInteger("0" + mask, 16);
    var numbers = new TreeSet<Integer>();
    for (int number = 1; number <= LAST_STANDARD_SIGNAL; number++) {
      if (bits.testBit(number - 1)) {
        numbers.add(number);
      }
    }
    return numbers;
  }

  /** Returns whether any thread of a process is running, or waiting for a disk. */
  static boolean isRunning(int pid) {
    String[] threads = new File("/proc/" + pid + "/task").list();
    return Arrays.stream(Objects.requireNonNullElse(threads, new String[0]))
        .flatMap(thread -> stat(Integer.parseInt(thread), STATE).stream())
        .anyMatch(state -> state.equals("R") || state.equals("D"));
  }

  /** Returns whether a process is known to run, with a main thread that has no children. */
  static boolean isAlone(int pid) {
    try {
      return read("/proc/" + pid + "/task/" + pid + "/children").isBlank() && !isZombie(pid);
    } catch (IOException unknown) {
      return false;
    }
  }

  static boolean isZombie(int pid) {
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
