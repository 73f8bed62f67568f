package dev.ccontrol.replay.internal.catchup;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.call.Time;
import dev.ccontrol.replay.internal.conversation.AlreadyShown;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Holds a program's output while it catches up, and passes it on from then. Thread-safe. */
final class HiddenOutput implements TransportListener {
  private final Time time;
  private final List<Chunk> held = new ArrayList<>();
  private @Nullable ExitStatus exit;
  private @Nullable ReplayException failure;
  private long lastOutputAt;
  private long events;
  private @Nullable TransportListener next;

  /** The output held, how the program ended if it has, and a count that grows with each change. */
  record State(Transcript output, @Nullable ExitStatus exit, long lastOutputAt, long events) {}

  HiddenOutput(Time time) {
    this.time = time;
  }

  synchronized State state() {
    if (failure != null) {
      throw failure;
    }
    return new State(
        Transcript.of(List.of(Exchange.of(null).withOutput(held))), exit, lastOutputAt, events);
  }

  synchronized void awaitChange(State seen, long nanos) throws InterruptedException {
    long deadline = time.now() + nanos;
    for (long left = nanos; events == seen.events() && left > 0; left = deadline - time.now()) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
  }

  /** Drops the start of what is held. */
  synchronized void drop(Transcript start) {
    var skipped = new AlreadyShown();
    skipped.set(start);
    held.replaceAll(chunk -> chunk.withData(skipped.skip(chunk.channel(), chunk.data())));
    held.removeIf(chunk -> chunk.data().isEmpty());
  }

  /** Hands what is still held to a listener, which gets everything from now on. */
  synchronized void release(TransportListener listener) {
    held.forEach(chunk -> listener.output(chunk.channel(), chunk.data()));
    held.clear();
    if (failure != null) {
      listener.failed(failure);
    } else if (exit != null) {
      listener.exited(exit);
    }
    next = listener;
  }

  /** Returns the listener to pass an event to, or null after holding it. */
  private synchronized @Nullable TransportListener hold(Runnable keep) {
    if (next == null) {
      keep.run();
      events++;
      notifyAll();
    }
    return next;
  }

  @Override
  public void output(Channel channel, Bytes data) {
    TransportListener listener =
        hold(
            () -> {
              held.add(new Chunk(0, channel, data));
              lastOutputAt = time.now();
            });
    if (listener != null) {
      listener.output(channel, data);
    }
  }

  @Override
  public void exited(ExitStatus status) {
    TransportListener listener = hold(() -> exit = status);
    if (listener != null) {
      listener.exited(status);
    }
  }

  @Override
  public void failed(ReplayException cause) {
    TransportListener listener = hold(() -> failure = cause);
    if (listener != null) {
      listener.failed(cause);
    }
  }
}
