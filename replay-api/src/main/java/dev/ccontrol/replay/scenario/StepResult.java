package dev.ccontrol.replay.scenario;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How a step went.
 *
 * @param step the step
 * @param status the outcome of its last attempt
 * @param attempts 0 if it was skipped
 * @param startedAtMillis since the program started
 * @param endedAtMillis since the program started
 * @param assertions those of the last attempt; empty if its action failed
 * @param error null if it passed or was skipped
 */
public record StepResult(
    Step step,
    Status status,
    int attempts,
    long startedAtMillis,
    long endedAtMillis,
    List<Verdict> assertions,
    @Nullable RunError error) {
  /** Copies the verdicts. */
  public StepResult {
    assertions = List.copyOf(assertions);
  }

  /** The outcome of a step. */
  public enum Status {
    /** The action worked and every assertion held. */
    PASSED,
    /** An assertion did not hold. */
    FAILED,
    /** The action failed, or a budget ran out. */
    ERRORED,
    /** An earlier step did not pass. */
    SKIPPED
  }

  /**
   * Whether an assertion held.
   *
   * @param assertion the assertion
   * @param message why it did not hold, or null if it did
   * @param details such as {@code expected} and {@code actual}
   */
  public record Verdict(
      Assertion assertion, @Nullable String message, Map<String, Object> details) {
    /** Copies the details. */
    public Verdict {
      details = Collections.unmodifiableMap(new TreeMap<>(details));
    }

    /** Returns whether the assertion held. */
    public boolean passed() {
      return message == null;
    }
  }
}
