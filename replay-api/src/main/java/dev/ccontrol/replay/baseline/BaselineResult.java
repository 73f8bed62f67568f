package dev.ccontrol.replay.baseline;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunResult;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a run compared with its baseline.
 *
 * @param run the new run, which matches a baseline that failed by failing in the same way
 * @param folder the new run's artifacts, inside the baseline's folder
 * @param mismatch the first difference, as {@code E_REPLAY_MISMATCH} with a {@code kind} in its
 *     context; null if there is none
 */
public record BaselineResult(RunResult run, Path folder, @Nullable RunError mismatch) {
  /** Returns whether the run did what the baseline did. */
  public boolean matched() {
    return mismatch == null;
  }

  /**
   * Returns this result if the run matched.
   *
   * @throws ReplayException {@code E_REPLAY_MISMATCH}, with a diff
   */
  public BaselineResult orThrow() {
    if (mismatch != null) {
      throw mismatch.toException();
    }
    return this;
  }
}
