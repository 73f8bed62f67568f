package dev.ccontrol.replay.internal.scenario;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lets threads use one program in turn, and tells a thread that only waits when another is in line.
 */
final class Turns {
  private final ReentrantLock lock = new ReentrantLock(true);
  private final AtomicInteger inLine = new AtomicInteger();
  private final Runnable wakeHolder;

  Turns(Runnable wakeHolder) {
    this.wakeHolder = wakeHolder;
  }

  void take() {
    take(Duration.ZERO, () -> {});
  }

  /** Takes a turn. If that takes longer than {@code patience}, it first runs {@code unblock}. */
  void take(Duration patience, Runnable unblock) {
    inLine.incrementAndGet();
    try {
      wakeHolder.run();
      if (!tryFor(patience)) {
        unblock.run();
        lock.lock();
      }
    } finally {
      inLine.decrementAndGet();
    }
  }

  private boolean tryFor(Duration time) {
    try {
      return lock.tryLock(time.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return lock.tryLock();
    }
  }

  boolean isWanted() {
    return inLine.get() > 0;
  }

  /**
   * Lets those in line go first. This thread does not count as in line, or two waits would keep
   * handing over.
   */
  void giveWay() {
    lock.unlock();
    lock.lock();
  }

  void end() {
    lock.unlock();
  }
}
