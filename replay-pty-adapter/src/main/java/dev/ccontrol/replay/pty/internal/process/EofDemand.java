package dev.ccontrol.replay.pty.internal.process;

import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/**
 * Decides when a program that has drained its stdin is given the end of input. Too early, and a
 * tape of a program that never reads would wait for an end of input; too late only costs time.
 */
final class EofDemand {
  private static final long QUIET_IF_UNKNOWN = TimeUnit.MILLISECONDS.toNanos(300);

  /** For a program that only peeks at its stdin between other things, which cannot be seen. */
  private static final long QUIET_IF_ELSEWHERE = TimeUnit.SECONDS.toNanos(5);

  /** A program that never falls quiet waits this many times as long. */
  private static final int CHATTER_FACTOR = 6;

  private final int session;
  private final OptionalLong inode;
  private long drainedNanos = System.nanoTime();
  private long lastKnownNanos = drainedNanos;

  EofDemand(int session, OptionalLong inode) {
    this.session = session;
    this.inode = inode;
  }

  /** Notes that there is still input to be read. */
  void restart() {
    drainedNanos = System.nanoTime();
    lastKnownNanos = drainedNanos;
  }

  boolean isDue(long lastOutputNanos) {
    PipeWaiters.Finding finding =
        inode.isPresent()
            ? new PipeWaiters(inode.getAsLong()).inSession(session)
            : PipeWaiters.Finding.UNKNOWN;
    long now = System.nanoTime();
    if (finding == PipeWaiters.Finding.ELSEWHERE) {
      lastKnownNanos = now;
    }
    return finding == PipeWaiters.Finding.WAITING
        || isOver(QUIET_IF_UNKNOWN, now - lastKnownNanos, now - lastOutputNanos)
        || isOver(QUIET_IF_ELSEWHERE, now - drainedNanos, now - lastOutputNanos);
  }

  private static boolean isOver(long patience, long waited, long quiet) {
    return Math.min(waited, quiet) >= patience || waited >= CHATTER_FACTOR * patience;
  }
}
