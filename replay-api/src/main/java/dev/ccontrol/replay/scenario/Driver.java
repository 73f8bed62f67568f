package dev.ccontrol.replay.scenario;

import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A running program that takes one action at a time. Its output is read and its budgets hold
 * between actions too. Not thread-safe.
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

  /** Returns the result of a request that could not be understood. It counts as no step. */
  ActionResult reject(String requestId, RunError reason);

  /** Returns false once a budget has run out, the tape has no answer, or the run is finished. */
  boolean usable();

  /**
   * Gives the program 50 ms to end, stops it if it has not, and returns the result, which does not
   * depend on the program's exit status. Later calls return the same result.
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
