package dev.ccontrol.replay.pty.internal.process;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Asks Linux's {@code /proc} whether a program and its descendants are asleep, and until when. */
final class Sleepers {
  /** A thread's state. The result for a program is the greatest of its threads' states. */
  enum Finding {
    /** Blocked, with no timer that runs out soon. */
    ASLEEP,
    /** Blocked with such a timer, or not to be inspected. */
    MAY_WAKE,
    RUNNING
  }

  /** The system calls that take a timeout. */
  private enum Call {
    NANOSLEEP,
    POLL,
    PPOLL,
    SELECT,
    PSELECT,
    EPOLL_WAIT,
    EPOLL_PWAIT2,
    FUTEX
  }

  private static final Map<Long, Call> CALLS = calls(System.getProperty("os.arch", ""));
  private static final int FUTEX_COMMAND = 0x7f;
  private static final int FUTEX_WAIT = 0;
  private static final int FUTEX_CLOCK_REALTIME = 256;
  private static final long NEVER = Long.MAX_VALUE;

  private final long soonNanos;

  Sleepers(Duration soon) {
    this.soonNanos = soon.toNanos();
  }

  /** Maps system call numbers to their kinds, with one row for each kind. */
  private static Map<Long, Call> calls(String architecture) {
    long[][] numbers =
        switch (architecture) {
          case "amd64" ->
              new long[][] {{35, 230}, {7}, {271}, {23}, {270}, {232, 281}, {441}, {202}};
          case "aarch64", "riscv64" ->
              new long[][] {{101, 115}, {}, {73}, {}, {72}, {22}, {441}, {98}};
          default -> new long[0][];
        };
    var calls = new HashMap<Long, Call>();
    for (int kind = 0; kind < numbers.length; kind++) {
      for (long number : numbers[kind]) {
        calls.put(number, Call.values()[kind]);
      }
    }
    return calls;
  }

  Finding from(int pid) {
    Finding found = Finding.ASLEEP;
    for (File thread :
        Objects.requireNonNullElse(new File("/proc/" + pid + "/task").listFiles(), new File[0])) {
      try {
        found = greater(found, inThread(thread));
        for (String child : ProcessTable.read(thread + "/children").split(" ", -1)) {
          found =
              child.isBlank() || found == Finding.RUNNING
                  ? found
                  : greater(found, from(Integer.parseInt(child)));
        }
      } catch (IOException e) {
        // A thread that has just ended may have woken another.
        found = greater(found, thread.exists() ? Finding.MAY_WAKE : Finding.RUNNING);
      }
    }
    return found;
  }

  private static Finding greater(Finding one, Finding other) {
    return one.compareTo(other) > 0 ? one : other;
  }

  private Finding inThread(File thread) throws IOException {
    String stat = ProcessTable.read(thread + "/stat");
    char state = stat.charAt(stat.lastIndexOf(')') + 2);
    if (state != 'S') {
      return state == 'R' || state == 'D' ? Finding.RUNNING : Finding.ASLEEP;
    }
    // The call's number and six arguments; or "running".
    String[] fields = ProcessTable.read(thread + "/syscall").strip().split(" ", -1);
    if (fields.length < 7) {
      return Finding.RUNNING;
    }
    Call call = CALLS.get(Long.parseLong(fields[0]));
    return call != null && timeout(thread, call, fields) <= soonNanos
        ? Finding.MAY_WAKE
        : Finding.ASLEEP;
  }

  /**
   * Returns a call's timeout in nanoseconds. A plain sleep counts as short, since the program goes
   * on after it.
   */
  private static long timeout(File thread, Call call, String[] fields) throws IOException {
    return switch (call) {
      case NANOSLEEP -> 0;
      case POLL -> millis(argument(fields, 3));
      case EPOLL_WAIT -> millis(argument(fields, 4));
      case PPOLL -> time(thread, argument(fields, 3), 1);
      case SELECT -> time(thread, argument(fields, 5), 1000);
      case PSELECT -> time(thread, argument(fields, 5), 1);
      case EPOLL_PWAIT2 -> time(thread, argument(fields, 4), 1);
      case FUTEX -> futexTimeout(argument(fields, 2), time(thread, argument(fields, 4), 1));
    };
  }

  /** Only FUTEX_WAIT takes a duration. The others take a time of a clock, which is Java's too. */
  private static long futexTimeout(long operation, long time) {
    if (time == NEVER || (operation & FUTEX_COMMAND) == FUTEX_WAIT) {
      return time;
    }
    return time
        - ((operation & FUTEX_CLOCK_REALTIME) != 0
            ? TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis())
            : System.nanoTime());
  }

  private static long argument(String[] fields, int number) {
    return Long.parseUnsignedLong(fields[number].substring(2), 16);
  }

  /** The argument is a C int, so the register's upper half means nothing. */
  private static long millis(long register) {
    int millis = (int) register;
    return millis < 0 ? NEVER : TimeUnit.MILLISECONDS.toNanos(millis);
  }

  /** Reads a timespec or timeval, whose second field counts in units of this many nanoseconds. */
  private static long time(File thread, long address, int unit) throws IOException {
    if (address == 0) {
      return NEVER;
    }
    ByteBuffer time = BlockedReaders.memory(thread, address, 16);
    long seconds = TimeUnit.SECONDS.toNanos(time.getLong());
    return seconds == NEVER ? NEVER : seconds + time.getLong() * unit;
  }
}
