package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.StepResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an artifacts folder says about a run. Its secrets are masked.
 *
 * @param result for a driver's run, with a scenario of one step for each action
 * @param observations one for each attempt or action, and then the final one; empty if the program
 *     never started
 * @param transcript all output
 * @param requestIds for a driver's run, one for each step
 * @param masked what cannot be run again as it stands, since it held a secret
 * @param hasEvents whether the observations have their output and events
 * @param origin null if the folder does not say, as in those of earlier releases
 */
public record Evidence(
    Kind kind,
    RunResult result,
    List<Observation> observations,
    String transcript,
    List<String> requestIds,
    Set<Part> masked,
    boolean hasEvents,
    @Nullable Origin origin) {
  /** How the program was run. */
  public enum Kind {
    EXEC,
    SCENARIO,
    DRIVER
  }

  /** A part of what a run was given. */
  public enum Part {
    COMMAND,
    POLICY,
    STEPS
  }

  /**
   * Where a run was made, with symbolic links resolved.
   *
   * @param artifacts the folder that was written
   * @param startedIn ccontrol's own working folder
   */
  public record Origin(Path artifacts, Path startedIn) {}

  /** Copies the collections. */
  public Evidence {
    observations = List.copyOf(observations);
    requestIds = List.copyOf(requestIds);
    masked = Set.copyOf(masked);
  }

  /** Returns the observations that have a file of their own. */
  public List<Observation> snapshots() {
    return kind == Kind.EXEC || observations.isEmpty()
        ? observations
        : observations.subList(0, observations.size() - 1);
  }

  /**
   * Returns the index of the observation that ended each step that was taken, and last that of the
   * final one.
   */
  public List<Integer> checkpoints() {
    var indexes = new ArrayList<Integer>();
    int attempts = 0;
    for (StepResult step : result.steps()) {
      attempts += step.attempts();
      if (step.attempts() > 0 && attempts < observations.size()) {
        indexes.add(attempts - 1);
      }
    }
    if (!observations.isEmpty()) {
      indexes.add(observations.size() - 1);
    }
    return indexes;
  }
}
