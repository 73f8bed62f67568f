package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.screen.Screen;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Follows a run. Calls come in order on the thread that runs or drives it; one that throws a {@link
 * ReplayException} ends the run with that error. Screens and output are the real ones, unmasked.
 */
public interface RunListener {
  /** The policy allows the run, and the program is about to start. */
  default void started(Start start) {}

  /** A step's first attempt begins. */
  default void stepStarted(Step step) {}

  /** Output has been drawn. Ask for the screen during this call only, and only if it is needed. */
  default void drawn(Supplier<Screen> screen) {}

  /** An attempt, a driver's action or, last of all, the run has ended with this observation. */
  default void observed(Observation observation) {}

  /** A step has ended or was skipped. */
  default void stepEnded(StepResult result) {}

  /** A driver's action has ended. */
  default void acted(ActionResult result) {}

  /** The run is over and its program gone. Also called for a run that never started. */
  default void finished(RunResult result) {}

  /** A run that is about to start. */
  interface Start {
    /** Returns the run's id. */
    UUID runId();

    /** Returns the program and its policy. */
    RunSpec run();

    /** Returns the scenario, if one is run. */
    Optional<Scenario> scenario();

    /** Returns the folder for the run's evidence, which the policy allows, if one was asked for. */
    Optional<Path> artifacts();

    /** Returns the text with the secrets masked that the run knows of by now, or that it shows. */
    String mask(String text);
  }
}
