package dev.ccontrol.replay.pty.internal.sandbox;

import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.pty.internal.process.ChildProcess;
import dev.ccontrol.replay.pty.internal.process.Threads;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Kills a sandbox that takes too many processes, too much memory or too much space for files.
 *
 * <p>It polls, because the kernel's limits do not fit: root is exempt from the one on processes,
 * the one on memory breaks runtimes and sanitizers that reserve address space, and control groups
 * need privileges.
 */
final class ResourceWatchdog {
  static final long MAX_FILE_BYTES = 128 << 20;

  private static final int MAX_PROCESSES = 128;
  private static final int MAX_THREADS = 1024;
  private static final long MAX_MEMORY_KIB = 1 << 20;
  private static final long INTERVAL_NANOS = 10_000_000;

  /** A program that is ending cannot be inspected either, and must keep its own exit status. */
  private static final int MAX_BLIND_CHECKS = 20;

  private static final Pattern USAGE =
      Pattern.compile("\n(Threads|RssAnon|RssShmem|VmSwap):\\s+(\\d+)");

  private final ChildProcess child;
  private final String root;
  private final List<Path> fileSystems;
  private int blindChecks;

  private ResourceWatchdog(ChildProcess child, int program, List<Path> fileSystems) {
    this.child = child;
    this.root = "/proc/" + program + "/root";
    this.fileSystems = fileSystems;
  }

  /** Watches until the sandbox ends. The file systems are named as the program sees them. */
  static void start(ChildProcess child, int program, List<Path> fileSystems) {
    Threads.daemon("limits", new ResourceWatchdog(child, program, fileSystems)::watch).start();
  }

  private void watch() {
    while (!child.ended()) {
      if (isOverLimit()) {
        child.terminate(List.of(Signal.KILL));
        return;
      }
      LockSupport.parkNanos(INTERVAL_NANOS);
    }
  }

  private boolean isOverLimit() {
    File[] processes =
        new File(root + "/proc").listFiles((folder, name) -> Character.isDigit(name.charAt(0)));
    if (processes == null) {
      return ++blindChecks > MAX_BLIND_CHECKS;
    }
    blindChecks = 0;
    return processes.length > MAX_PROCESSES
        || fileBytes() > MAX_FILE_BYTES
        || useTooMuch(processes);
  }

  private long fileBytes() {
    long used = 0;
    for (Path fileSystem : fileSystems) {
      var folder = new File(root + fileSystem);
      long free = folder.getFreeSpace();
      used += Math.max(0, folder.getTotalSpace() - free); // Both are 0 once the program has ended.
    }
    return used;
  }

  private static boolean useTooMuch(File[] processes) {
    long threads = 0;
    long memory = 0;
    for (File process : processes) {
      for (Matcher field = USAGE.matcher(status(process)); field.find(); ) {
        if (field.group(1).equals("Threads")) {
          threads += Long.parseLong(field.group(2));
        } else {
          memory += Long.parseLong(field.group(2));
        }
      }
    }
    return threads > MAX_THREADS || memory > MAX_MEMORY_KIB;
  }

  private static String status(File process) {
    try (var in = new FileInputStream(new File(process, "status"))) {
      return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException gone) {
      return "";
    }
  }
}
