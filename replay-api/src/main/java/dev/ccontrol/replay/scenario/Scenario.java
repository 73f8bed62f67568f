package dev.ccontrol.replay.scenario;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program, what is done to it, and what must be seen.
 *
 * <pre>{@code
 * Scenario.of("echo", RunSpec.of(policy, "/bin/cat"),
 *     Step.of("type", Action.text("hello"), Assertion.screenContains("hello")),
 *     Step.of("stop", Action.terminate()))
 * }</pre>
 *
 * @param name for people
 * @param description for people
 * @param run the program and its policy
 * @param steps taken in order until one does not pass; after the last, the program must end
 */
public record Scenario(String name, @Nullable String description, RunSpec run, List<Step> steps) {
  /** Copies the steps. */
  public Scenario {
    steps = List.copyOf(steps);
  }

  /** A scenario without a description. */
  public static Scenario of(String name, RunSpec run, Step... steps) {
    return new Scenario(name, null, run, List.of(steps));
  }

  /** Takes the same steps with another program or policy. */
  public Scenario withRun(RunSpec other) {
    return new Scenario(name, description, other, steps);
  }
}
