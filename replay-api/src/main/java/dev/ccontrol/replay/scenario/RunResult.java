package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.ExitStatus;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How a run went.
 *
 * @param runId the run's id
 * @param status the outcome
 * @param durationMillis since the program started; from a tape, as it would be live
 * @param run the program and its policy
 * @param cwd where the program ran
 * @param scenario null unless a scenario was run
 * @param steps one for each of the scenario's steps, if the program started
 * @param finalObservation the last screen; null if the program never started
 * @param exit how the program ended; null if it never started, or its tape stops before that
 * @param terminatedByHarness whether the program had to be killed to end the run
 * @param error null if the run passed
 */
public record RunResult(
    UUID runId,
    Status status,
    long durationMillis,
    RunSpec run,
    Path cwd,
    @Nullable Scenario scenario,
    List<StepResult> steps,
    @Nullable Observation finalObservation,
    @Nullable ExitStatus exit,
    boolean terminatedByHarness,
    @Nullable RunError error) {
  /** Copies the steps. */
  public RunResult {
    steps = List.copyOf(steps);
  }

  /** The outcome of a run. */
  public enum Status {
    /** Every step passed; or, without a scenario, the program exited with 0. */
    PASSED,
    /** A step did not pass; or, without a scenario, the program was unsuccessful. */
    FAILED,
    /** The run was refused, could not start, or was broken off outside a step. */
    ERRORED
  }

  /** Returns whether the run passed. */
  public boolean passed() {
    return status == Status.PASSED;
  }

  /**
   * Returns this result if the run passed.
   *
   * @throws ReplayException with the run's error if it did not
   */
  public RunResult orThrow() {
    if (error != null) {
      throw error.toException();
    }
    return this;
  }
}
