package dev.ccontrol.replay.pty.internal.process;

import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Libc;
import dev.ccontrol.replay.pty.internal.posix.Pty;
import dev.ccontrol.replay.pty.internal.process.BlockedReaders.Finding;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Decides whether a program on a terminal has dealt with all its input and waits for more. It does
 * so when a thread in the terminal's foreground is blocked reading it, and no other there runs.
 *
 * <p>A program that polls the terminal never blocks on it, and some systems do not show what a
 * thread waits for. There, it is enough that no input has been left unread for a moment.
 */
final class ReadinessDetector {
  private static final long TIME_TO_START = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long TIME_TO_ANSWER = TimeUnit.MILLISECONDS.toNanos(30);

  private final ChildProcess child;
  private final Pty pty;
  private final BlockedReaders readers;
  private boolean seenBlocked;
  private boolean seenElsewhere;
  private long presumedReadyAt = System.nanoTime() + TIME_TO_START;

  ReadinessDetector(ChildProcess child, Pty pty) {
    this.child = child;
    this.pty = pty;
    // In the sandbox, the terminal's own name is /dev/console.
    this.readers = new BlockedReaders(Set.of(pty.name(), "/dev/tty", "/dev/console"));
  }

  /** Notes that the program has something to deal with. */
  synchronized void inputSent() {
    // If the program takes this input although it was not waiting, it has gone over to polling.
    seenBlocked &= !seenElsewhere;
    seenElsewhere = false;
    allowTimeToAnswer();
  }

  private void allowTimeToAnswer() {
    presumedReadyAt = Math.max(presumedReadyAt, System.nanoTime() + TIME_TO_ANSWER);
  }

  /** Returns whether any of the program's threads is blocked reading the terminal. */
  boolean isBlockedReading() {
    // Listing the session is slow, and the reader is nearly always the foreground group's leader.
    return readers.among(List.of(pty.foregroundGroup())) == Finding.WAITING
        || readers.among(child.programs()) == Finding.WAITING;
  }

  synchronized boolean isReady() {
    // Polling also makes the kernel hand over input that is still on its way to the program.
    if (pty.slave().await(Fd.READABLE, 0) != 0) {
      allowTimeToAnswer();
      return false;
    }
    List<Integer> foreground = foreground();
    Finding finding = readers.among(foreground);
    seenElsewhere = finding != Finding.WAITING;
    if (!seenElsewhere) {
      seenBlocked = true;
      return foreground.stream().noneMatch(ProcessTable::isRunning);
    }
    return !foreground.isEmpty()
        && (finding == Finding.UNKNOWN || !(seenBlocked || pty.settings().canonical()))
        && System.nanoTime() - presumedReadyAt > 0;
  }

  private List<Integer> foreground() {
    int group = pty.foregroundGroup();
    // Listing the session is slow, and most programs are a single process.
    return group == child.programPid() && ProcessTable.isAlone(group)
        ? List.of(group)
        : child.programs().stream().filter(pid -> Libc.getpgid(pid) == group).toList();
  }
}
