package dev.ccontrol.replay.session;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Where a transport's deliveries wait for the caller, with a note of each input at the place where
 * it was sent. Its lock is the only one that a wait blocks on, and nothing is called under it.
 */
final class Inbox implements TransportListener {
  /** How many bytes a program may write ahead of its reader before it is held back. */
  static final int AHEAD = 4 << 20;

  /**
   * The most unread bytes that are kept. Decoded, the worst output takes some 17 times its size.
   */
  static final int LIMIT =
      (int) Math.min(256, Math.max(1, Runtime.getRuntime().maxMemory() / (24 << 20))) << 20;

  sealed interface Item {}

  record Output(Channel channel, Bytes data) implements Item {
    Output slice(int from, int to) {
      return to - from == data.length() ? this : new Output(channel, data.slice(from, to));
    }
  }

  /** An input. How it was taken is known only once the write returns, maybe after its echo came. */
  static final class Sent implements Item {
    final Bytes data;
    volatile @Nullable InputMode mode;

    Sent(Bytes data) {
      this.data = data;
    }
  }

  private final int limit;
  private final ArrayDeque<Item> queue = new ArrayDeque<>();
  private final List<Thread> callers = new ArrayList<>();
  private long queued;
  private long allowance;
  private int sleepers;
  private boolean overflowed;
  private volatile long received;
  private volatile long version;
  private volatile @Nullable ExitStatus exit;
  private volatile @Nullable ReplayException failure;
  private volatile boolean closing;
  private volatile boolean closed;

  Inbox(int limit) {
    this.limit = limit;
    this.allowance = ahead();
  }

  int limit() {
    return limit;
  }

  private int ahead() {
    return Math.min(AHEAD, limit / 2);
  }

  @Override
  public synchronized void output(Channel channel, Bytes data) {
    if (queued > Math.min(allowance, limit) && !callers.contains(Thread.currentThread())) {
      holdBack();
    }
    if (!overflowed) {
      queue.add(new Output(channel, data));
      queued += data.length();
    }
    received += data.length();
    changed();
  }

  /** A caller who needs the program to go on beats the limit: then the output is given up. */
  private void holdBack() {
    try {
      while (queued > allowance && callers.isEmpty() && !closing) {
        sleep(Long.MAX_VALUE);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (queued > limit) {
      overflowed = true;
      queue.clear();
      queued = 0;
    }
  }

  @Override
  public synchronized void exited(ExitStatus status) {
    exit = status;
    changed();
  }

  @Override
  public synchronized void failed(ReplayException cause) {
    if (failure == null) {
      failure = cause;
    }
    changed();
  }

  /**
   * Until {@link #leave}, this thread depends on the program's progress, which is not held back.
   */
  synchronized void enter() {
    callers.add(Thread.currentThread());
    wake();
  }

  synchronized void leave() {
    callers.remove(Thread.currentThread());
  }

  synchronized void enterToSend(Sent input) {
    if (!overflowed) {
      queue.add(input);
    }
    enter();
  }

  synchronized void leaveAfterSend() {
    leave();
    changed();
  }

  /** Moves everything to the reader. Returns false if output has been given up. */
  synchronized boolean takeInto(ArrayDeque<Item> reader) {
    for (Item item = queue.poll(); item != null; item = queue.poll()) {
      reader.add(item);
    }
    queued = 0;
    allowance = ahead();
    wake();
    return !overflowed;
  }

  /** The caller has seen the output another way, so the program may run ahead again. */
  synchronized void allowMore() {
    allowance = queued + ahead();
    wake();
  }

  /** Returns false if the time passed and {@link #version} is still the one seen. */
  synchronized boolean awaitChange(long seen, long nanos) throws InterruptedException {
    // A monitor's timed wait passes in real time, whatever clock the session was given.
    long start = System.nanoTime();
    for (long left = nanos;
        version == seen && left > 0;
        left = nanos - (System.nanoTime() - start)) {
      sleep(left);
    }
    return version != seen;
  }

  /** Returns whether this is the first call. */
  synchronized boolean beginClosing() {
    boolean first = !closing;
    closing = true;
    wake();
    return first;
  }

  synchronized void endClosing() {
    closed = true;
    changed();
  }

  synchronized void changed() {
    version++;
    wake();
  }

  private void wake() {
    if (sleepers > 0) {
      notifyAll();
    }
  }

  private void sleep(long nanos) throws InterruptedException {
    sleepers++;
    try {
      TimeUnit.NANOSECONDS.timedWait(this, nanos);
    } finally {
      sleepers--;
    }
  }

  /** Returns a number that grows with everything a wait may care about. */
  long version() {
    return version;
  }

  long received() {
    return received;
  }

  @Nullable ExitStatus exit() {
    return exit;
  }

  @Nullable ReplayException failure() {
    return failure;
  }

  boolean closing() {
    return closing;
  }

  /** Returns whether nothing more will be delivered. */
  boolean over() {
    return exit != null || failure != null || closed;
  }

  void throwIfFailed() {
    ReplayException cause = failure;
    if (cause != null) {
      throw cause;
    }
  }
}
