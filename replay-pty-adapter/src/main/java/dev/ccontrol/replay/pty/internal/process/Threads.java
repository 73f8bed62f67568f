package dev.ccontrol.replay.pty.internal.process;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.TimeUnit;

/** Creates daemon threads, and joins threads without giving way to an interrupt. */
public final class Threads {
  private Threads() {}

  public static Thread daemon(String role, Runnable work) {
    var thread = new Thread(work, "ccontrol-" + role);
    thread.setDaemon(true);
    return thread;
  }

  /** Waits at most this long for a thread, and returns whether it has ended. */
  static boolean join(Thread thread, long millis) {
    Uninterruptibles.joinUninterruptibly(thread, millis, TimeUnit.MILLISECONDS);
    return !thread.isAlive();
  }
}
