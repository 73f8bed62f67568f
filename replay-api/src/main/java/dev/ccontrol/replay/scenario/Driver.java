package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.launch.ExitStatus;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A running program that takes one action at a time. Its output is read and its budgets hold
 * between actions too. Not thread-safe, except as {@link #performAndSettle} says.
 */
public interface Driver extends AutoCloseable {
  /** Returns the run's id. */
  UUID runId();

  /**
   * Performs an action. A wait ends when its condition holds; any other action collects output for
   * the whole timeout, or until the program ends. A failure is returned, not thrown.
   *
   * @param requestId handed back in the result
   */
  ActionResult perform(String requestId, Action action, Duration timeout);

  /**
   * Performs an action, and returns as soon as the screen has settled: the program has nothing left
   * to do but wait for input, or has been silent for 150 ms. One that keeps drawing or working gets
   * a second after an input, and three after its start, and is then {@linkplain ActionResult#busy
   * busy}. A replay shows what its recording had shown by then.
   *
   * <p>Several threads may call this, {@link #exit} and {@link #finish}. They take turns, and a
   * wait lets the others go first.
   *
   * @param timeout how long a wait lasts, or an action for the mouse waits for its target
   */
  ActionResult performAndSettle(String requestId, Action action, Duration timeout);

  /** Returns how the program ended; empty while it runs. */
  Optional<ExitStatus> exit();

  /** Returns the result of a request that could not be understood. It counts as no step. */
  ActionResult reject(String requestId, RunError reason);

  /** Returns false once a budget has run out, the tape has no answer, or the run is finished. */
  boolean usable();

  /**
   * Gives the program 50 ms to end unless its screen has settled, stops it if it has not, and
   * returns the result, which does not depend on the program's exit status. Later calls return the
   * same result.
   *
   * @param reason the error that ends the run, or null if the caller is simply done
   */
  RunResult finish(@Nullable RunError reason);

  /** Finishes the run without an error. */
  @Override
  default void close() {
    finish(null);
  }
}
