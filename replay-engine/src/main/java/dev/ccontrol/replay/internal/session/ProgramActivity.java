package dev.ccontrol.replay.internal.session;

import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.text.Bytes;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Tracks the input, output and end of a program whose caller has only its streams. Thread-safe. */
public final class ProgramActivity {
  /** Completes when the run is over, which may be before the program has ended. */
  public final CompletableFuture<ExitStatus> ending = new CompletableFuture<>();

  private final TimeSource time;
  private long changes;
  private long lastChangeAt;
  private long outputs;
  private volatile boolean inputEnded;
  private LastLine lastLine = LastLine.EMPTY;

  public ProgramActivity(TimeSource time) {
    this.time = time;
    this.lastChangeAt = time.now();
    var unused = ending.whenComplete((status, failure) -> changed());
  }

  public synchronized void output(Bytes data) {
    outputs++;
    lastLine = lastLine.after(data);
    changed();
  }

  /** Notes input, output or a signal, and wakes the threads that wait. */
  public synchronized void changed() {
    changes++;
    lastChangeAt = time.now();
    notifyAll();
  }

  public void endOfInput() {
    inputEnded = true;
    changed();
  }

  public boolean inputEnded() {
    return inputEnded;
  }

  public boolean over() {
    return ending.isDone();
  }

  synchronized long changes() {
    return changes;
  }

  public synchronized long outputs() {
    return outputs;
  }

  public synchronized Duration quiet() {
    return Duration.ofNanos(time.now() - lastChangeAt);
  }

  synchronized void awaitChange(long seen) throws InterruptedException {
    while (changes == seen && !over()) {
      wait();
    }
  }

  /**
   * Waits until there has been output beyond the count given, and then a pause at a prompt.
   *
   * @return false if the program stayed quiet for {@code timeout} without that
   */
  public synchronized boolean awaitPrompt(long outputsSeen, Duration pause, Duration timeout)
      throws InterruptedException {
    while (!over()) {
      boolean atPrompt = outputs > outputsSeen && !lastLine.get().isEmpty();
      long left = (atPrompt ? pause : timeout).minus(quiet()).toNanos();
      if (left <= 0) {
        return atPrompt;
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    return false;
  }

  /** Returns the unfinished last line of the output, which is empty if there is none. */
  public synchronized String prompt() {
    return lastLine.get();
  }

  public synchronized void awaitOutput(long outputsSeen) throws InterruptedException {
    while (outputs == outputsSeen && !over()) {
      wait();
    }
  }
}
