package dev.ccontrol.replay.pty.internal.process;

import java.util.concurrent.TimeUnit;

/** Background threads, and waits that cleaning up must finish even when it is interrupted. */
final class Threads {
  private Threads() {}

  static Thread daemon(String role, Runnable work) {
    var thread = new Thread(work, "ccontrol-" + role);
    thread.setDaemon(true);
    return thread;
  }

  /** Waits at most this long for a thread, and returns whether it has ended. */
  static boolean join(Thread thread, long millis) {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    boolean interrupted = false;
    while (thread.isAlive() && deadline - System.nanoTime() > 0) {
      try {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return !thread.isAlive();
  }
}
