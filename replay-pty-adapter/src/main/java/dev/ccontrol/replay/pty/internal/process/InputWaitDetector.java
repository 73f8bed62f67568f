package dev.ccontrol.replay.pty.internal.process;

import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/**
 * Decides whether a program that has read all its input is waiting for more. It errs towards no: a
 * false yes would put an end of input on the tape of a program that never reads, while a false no
 * only costs time.
 */
final class InputWaitDetector {
  /** The silence that counts as waiting when the program cannot be inspected. */
  private static final long QUIET_IF_UNKNOWN = TimeUnit.MILLISECONDS.toNanos(300);

  /**
   * The silence that counts as waiting when the program is not blocked on stdin. It may be polling
   * it.
   */
  private static final long QUIET_IF_ELSEWHERE = TimeUnit.SECONDS.toNanos(5);

  /** A program that keeps writing counts as waiting after this many times as long. */
  private static final int BUSY_FACTOR = 6;

  private final ChildProcess child;
  private final OptionalLong inode;
  private long drainedNanos = System.nanoTime();
  private long lastKnownNanos = drainedNanos;

  InputWaitDetector(ChildProcess child, OptionalLong inode) {
    this.child = child;
    this.inode = inode;
  }

  /** Notes that there is still input to be read. */
  void restart() {
    drainedNanos = System.nanoTime();
    lastKnownNanos = drainedNanos;
  }

  boolean isDue(long lastOutputNanos) {
    BlockedReaders.Finding finding =
        inode.isPresent()
            ? new BlockedReaders(inode.getAsLong()).among(child.programs())
            : BlockedReaders.Finding.UNKNOWN;
    if (finding == BlockedReaders.Finding.AT_TERMINAL) {
      restart(); // Stdin may be that terminal, and taking from it would rob the program of its
      // answer.
      return false;
    }
    long now = System.nanoTime();
    if (finding == BlockedReaders.Finding.ELSEWHERE) {
      lastKnownNanos = now;
    }
    return finding == BlockedReaders.Finding.WAITING
        || isOver(QUIET_IF_UNKNOWN, now - lastKnownNanos, now - lastOutputNanos)
        || isOver(QUIET_IF_ELSEWHERE, now - drainedNanos, now - lastOutputNanos);
  }

  private static boolean isOver(long timeout, long waited, long quiet) {
    return Math.min(waited, quiet) >= timeout || waited >= BUSY_FACTOR * timeout;
  }
}
