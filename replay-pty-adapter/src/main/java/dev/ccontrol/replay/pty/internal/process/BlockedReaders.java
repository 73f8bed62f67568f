package dev.ccontrol.replay.pty.internal.process;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Asks Linux's {@code /proc} whether any thread is blocked waiting for input from one file. */
final class BlockedReaders {
  /** A thread's state. The result for a session is the greatest of its threads' states. */
  enum Finding {
    /** Running, or blocked on something else. */
    ELSEWHERE,
    /** Cannot be inspected, as in another user's process. */
    UNKNOWN,
    /** Blocked reading {@code /dev/tty}, as at a password prompt. */
    AT_TERMINAL,
    /** Blocked until the file has input. */
    WAITING
  }

  /** How a system call names what it waits for. */
  private enum Call {
    READ,
    POLL,
    SELECT,
    EPOLL,
    OPAQUE
  }

  private static final int MAX_DESCRIPTORS = 4096;
  private static final Map<Long, Call> CALLS = calls(System.getProperty("os.arch", ""));

  private static final Pattern EPOLLED = Pattern.compile("tfd: +(\\d+)");

  private final Set<String> names;

  /** Looks for the readers of the pipe with this inode. */
  BlockedReaders(long inode) {
    this(Set.of("pipe:[" + inode + "]"));
  }

  /** Looks for the readers of a file that {@code /proc/PID/fd} shows by one of these names. */
  BlockedReaders(Set<String> names) {
    this.names = names;
  }

  /**
   * Maps system call numbers to their kinds. The rows are, in order: read, readv, splice and tee;
   * poll and ppoll; select and pselect6; the epoll waits; and io_uring_enter.
   */
  private static Map<Long, Call> calls(String architecture) {
    long[][] numbers =
        switch (architecture) {
          case "amd64" ->
              new long[][] {{0, 19, 275, 276}, {7, 271}, {23, 270}, {232, 281, 441}, {426}};
          case "aarch64", "riscv64" ->
              new long[][] {{63, 65, 76, 77}, {73}, {72}, {22, 441}, {426}};
          default -> new long[0][];
        };
    var calls = new HashMap<Long, Call>();
    Call[] kinds = Call.values();
    for (int kind = 0; kind < numbers.length; kind++) {
      for (long number : numbers[kind]) {
        calls.put(number, kinds[kind]);
      }
    }
    return calls;
  }

  Finding among(List<Integer> processes) {
    if (CALLS.isEmpty()) {
      return Finding.UNKNOWN;
    }
    Finding found = Finding.ELSEWHERE;
    for (int pid : processes) {
      File[] threads = new File("/proc/" + pid + "/task").listFiles();
      for (File thread : Objects.requireNonNullElse(threads, new File[0])) {
        found = Collections.max(List.of(found, inThread(thread, call -> true)));
      }
    }
    return found;
  }

  /** Returns whether a process has one thread, which reads the file and waits for nothing else. */
  boolean onlyReads(int pid) {
    File[] threads = new File("/proc/" + pid + "/task").listFiles();
    return threads != null
        && threads.length == 1
        && inThread(threads[0], Call.READ::equals) == Finding.WAITING;
  }

  private Finding inThread(File thread, Predicate<Call> counts) {
    try {
      // The call's number and six arguments; or "running", or -1 outside any call.
      String[] fields = ProcessTable.read(thread + "/syscall").strip().split(" ", -1);
      Call call = fields.length < 7 ? null : CALLS.get(Long.parseLong(fields[0]));
      if (call == null || !counts.test(call)) {
        return Finding.ELSEWHERE;
      }
      long first = Long.parseUnsignedLong(fields[1].substring(2), 16);
      long second = Long.parseUnsignedLong(fields[2].substring(2), 16);
      return switch (call) {
        case READ -> finding(thread, IntStream.of((int) first));
        case POLL -> finding(thread, polled(thread, first, (int) second));
        case SELECT -> finding(thread, selected(thread, (int) first, second));
        case EPOLL -> epolls(thread, (int) first) ? Finding.WAITING : Finding.ELSEWHERE;
        case OPAQUE -> Finding.UNKNOWN;
      };
    } catch (IOException e) {
      return thread.exists() ? Finding.UNKNOWN : Finding.ELSEWHERE;
    }
  }

  private Finding finding(File thread, IntStream awaited) {
    List<String> files = awaited.mapToObj(fd -> target(thread, fd)).toList();
    if (files.stream().anyMatch(names::contains)) {
      return Finding.WAITING;
    }
    return files.contains("/dev/tty") ? Finding.AT_TERMINAL : Finding.ELSEWHERE;
  }

  private static IntStream polled(File thread, long pollfds, int count) throws IOException {
    ByteBuffer entries = memory(thread, pollfds, 8 * Math.min(count, MAX_DESCRIPTORS));
    return IntStream.range(0, entries.remaining() / 8).map(index -> entries.getInt(8 * index));
  }

  private static IntStream selected(File thread, int count, long readSet) throws IOException {
    int bytes = (Math.min(count, MAX_DESCRIPTORS) + 7) / 8;
    return BitSet.valueOf(memory(thread, readSet, bytes)).stream();
  }

  private boolean epolls(File thread, int epoll) throws IOException {
    return EPOLLED
        .matcher(ProcessTable.read(thread + "/fdinfo/" + epoll))
        .results()
        .anyMatch(entry -> names.contains(target(thread, Integer.parseInt(entry.group(1)))));
  }

  private static String target(File thread, int fd) {
    try {
      return Files.readSymbolicLink(Path.of(thread + "/fd/" + fd)).toString();
    } catch (IOException closed) {
      return "";
    }
  }

  static ByteBuffer memory(File thread, long address, int length) throws IOException {
    byte[] bytes = new byte[address == 0 ? 0 : Math.max(length, 0)];
    try (var memory = new RandomAccessFile(thread + "/mem", "r")) {
      memory.seek(address);
      memory.readFully(bytes);
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
