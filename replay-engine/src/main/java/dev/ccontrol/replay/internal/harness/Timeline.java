package dev.ccontrol.replay.internal.harness;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.TransportListener;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a program did, in order and with its times, and the clock of a run.
 *
 * <p>A replay hands over a whole answer at once, but says how long each piece took. Those pieces
 * are released as a clock reaches them that jumps instead of waiting, so each step sees the screen
 * that it saw live. Times are nanoseconds since the program started.
 *
 * <p>The transport calls on any thread; all else belongs to the thread that drives the run.
 */
final class Timeline implements TransportListener {
  private static final long NOT_RECORDED = -1;

  /** Something that the program did. */
  sealed interface Happening {}

  record Output(Bytes data) implements Happening {}

  record Exit(ExitStatus status) implements Happening {}

  record Failure(ReplayException cause) implements Happening {}

  private record Entry(Happening happening, long arrival, long recordedDelay) {}

  private final LongSupplier nanos;
  private final ArrayDeque<Entry> queue = new ArrayDeque<>();
  private long offset;
  private boolean stopped = true;
  private long stoppedAt;
  private long nextDelay = NOT_RECORDED;
  private @Nullable Consumer<Happening> unattended;

  /** How far the run has got: all that happened before has been taken. */
  private long position;

  /**
   * When the last input was sent or the last entry happened, from which a recorded delay counts.
   */
  private long mark;

  Timeline(LongSupplier nanos) {
    this.nanos = nanos;
  }

  /** Converts a span, cutting it to one that no sum of times overflows with. */
  static long span(Duration duration) {
    return Math.max(0, Math.min(TimeUnit.NANOSECONDS.convert(duration), Long.MAX_VALUE / 8));
  }

  synchronized long now() {
    return position;
  }

  /** Hears from a replay how long the next piece took when it was recorded. */
  synchronized void recordedDelay(long millis) {
    nextDelay = Math.max(0, nextDelay) + span(Duration.ofMillis(millis));
  }

  @Override
  public void output(Channel channel, Bytes data) {
    add(new Output(data));
  }

  @Override
  public void exited(ExitStatus status) {
    add(new Exit(status));
  }

  @Override
  public void failed(ReplayException failure) {
    add(new Failure(failure));
  }

  private synchronized void add(Happening happening) {
    queue.add(new Entry(happening, clock(), nextDelay));
    nextDelay = NOT_RECORDED;
    handOver();
    notifyAll();
  }

  /**
   * Until {@link #attend}, passes live output on as it comes, so that the program's queries are
   * answered.
   */
  synchronized void leave(Consumer<Happening> taker) {
    unattended = taker;
    handOver();
  }

  /** Resumes, counting the time that has passed meanwhile. */
  synchronized void attend() {
    unattended = null;
    position = clock();
  }

  private void handOver() {
    while (unattended != null
        && !queue.isEmpty()
        && queue.element().recordedDelay() == NOT_RECORDED) {
      unattended.accept(take());
    }
  }

  /**
   * Takes what has arrived, however late its recorded time; on a tape it came before the next
   * input.
   */
  synchronized List<Happening> backlog() {
    var all = new ArrayList<Happening>();
    while (!queue.isEmpty()) {
      all.add(take());
    }
    return all;
  }

  synchronized boolean hasBacklog() {
    return !queue.isEmpty();
  }

  /** Starts the program or sends it input, from which the delays of its answer count. */
  <T> T send(Supplier<T> input) {
    synchronized (this) {
      position = clock();
      mark = position;
    }
    return offTheClock(input);
  }

  /** A call to the transport may start the real program, which is not the program's time. */
  private <T> T offTheClock(Supplier<T> call) {
    synchronized (this) {
      stoppedAt = clock();
      stopped = true;
    }
    try {
      return call.get();
    } finally {
      synchronized (this) {
        stopped = false;
        offset = stoppedAt - nanos.getAsLong();
      }
    }
  }

  /**
   * Takes the next thing that happens by the deadline, or moves on to the deadline and returns
   * null.
   *
   * @param announce tells the transport of a wait, and returns whether anything may come
   */
  @Nullable Happening next(long deadline, Predicate<Duration> announce) {
    long left;
    synchronized (this) {
      left = queue.isEmpty() ? Math.max(0, deadline - clock()) : -1;
    }
    if (left >= 0 && offTheClock(() -> announce.test(Duration.ofNanos(left)))) {
      awaitArrival(deadline);
    }
    synchronized (this) {
      if (!queue.isEmpty() && due(queue.element()) <= deadline) {
        return take();
      }
      advance(deadline);
      return null;
    }
  }

  private synchronized void awaitArrival(long deadline) {
    try {
      while (queue.isEmpty() && clock() < deadline) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - clock());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ReplayException(ErrorCode.E_IO, "the run was interrupted", e);
    }
  }

  private Happening take() {
    Entry entry = queue.remove();
    mark = Math.max(mark, due(entry));
    advance(mark);
    return entry.happening();
  }

  private long due(Entry entry) {
    return entry.recordedDelay() == NOT_RECORDED ? entry.arrival() : mark + entry.recordedDelay();
  }

  private void advance(long time) {
    position = Math.max(position, time);
    offset += Math.max(0, position - clock());
  }

  private long clock() {
    return stopped ? stoppedAt : nanos.getAsLong() + offset;
  }
}
