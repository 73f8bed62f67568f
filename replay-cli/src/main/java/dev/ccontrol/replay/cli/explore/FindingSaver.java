package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunListener;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.StepResult;
import dev.ccontrol.replay.store.Summary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Confirms a finding by running its scenario, and keeps that run's tape with the scenario beside
 * it.
 */
final class FindingSaver {
  /** The tag on the tapes of findings. */
  static final String TAG = "fuzz";

  /** Where a finding is. The tape is a file's path, or an id in a database. */
  record Saved(String tape, Path scenario) {}

  private final ExploredProgram target;
  private final Supplier<ReplayBuilder> builders;

  FindingSaver(ExploredProgram target, Supplier<ReplayBuilder> builders) {
    this.target = target;
    this.builders = builders;
  }

  /** Returns empty, and saves nothing, unless the scenario fails where the finding says. */
  Optional<Saved> save(Finding finding) {
    // Ctrl-C kills the program that runs at that moment, so such a run is made again.
    boolean stoppedBefore = target.stopped().getAsBoolean();
    BooleanSupplier disturbed = () -> target.stopped().getAsBoolean() != stoppedBefore;
    return save(finding, disturbed)
        .or(() -> disturbed.getAsBoolean() ? save(finding) : Optional.empty());
  }

  private Optional<Saved> save(Finding finding, BooleanSupplier disturbed) {
    var steps = new ArrayList<>(target.steps(finding.inputs()));
    int lastAnswer = steps.size() - 1;
    Fault fault = finding.fault();
    if (fault.kind() == Fault.Kind.PATTERN) {
      steps.add(
          Step.of(
                  "pattern",
                  Action.observe(),
                  new Assertion.Text(Assertion.TextTest.TRANSCRIPT_NOT_CONTAINS, fault.evidence()),
                  Assertion.notContains(fault.evidence()))
              .withTimeout(Duration.ZERO));
    }
    steps.add(Step.of("stop", Action.terminate()));
    var scenario =
        new Scenario(
            target.subject() + " " + fault.headline(),
            "Found by ccontrol fuzz. It fails until the fault is mended.",
            target.run(),
            steps);
    try (Replay replay = builders.get().tapes().record(RecordMode.OVERWRITE).tag(TAG).build()) {
      var confirmation = new Confirmation(replay, lastAnswer, fault.kind(), disturbed);
      replay.runScenario(scenario, RunOptions.DEFAULT.withListener(confirmation));
      if (!confirmation.confirmed) {
        return Optional.empty();
      }
      Summary summary = replay.summary();
      String id =
          Stream.concat(summary.written().stream(), summary.used().stream())
              .findFirst()
              .orElseThrow(
                  () ->
                      new ReplayException(
                          ErrorCode.E_IO,
                          "the tape of this "
                              + fault.headline()
                              + " could not be saved; its inputs are "
                              + Inputs.describe(finding.inputs())));
      Path tape = Path.of(replay.tapes().location(), id);
      boolean isFile = Files.exists(tape);
      Path name = Path.of(id.replaceFirst("\\.json5$", "") + ".yaml").getFileName();
      Path file = isFile ? tape.resolveSibling(name) : name;
      replay.saveScenario(scenario.withRun(target.storedRun()), file, true);
      return Optional.of(new Saved(isFile ? tape.toString() : id, file));
    }
  }

  /**
   * Decides at the first step that fails, or at the last one, which is before the tape is saved.
   */
  private static final class Confirmation implements RunListener {
    private final Replay replay;
    private final int lastAnswer;
    private final Fault.Kind kind;
    private final BooleanSupplier disturbed;
    private int index;
    private boolean confirmed;

    Confirmation(Replay replay, int lastAnswer, Fault.Kind kind, BooleanSupplier disturbed) {
      this.disturbed = disturbed;
      this.replay = replay;
      this.lastAnswer = lastAnswer;
      this.kind = kind;
    }

    @Override
    public void stepEnded(StepResult result) {
      RunError error = result.error();
      if (error != null && index >= lastAnswer - 1 && !disturbed.getAsBoolean()) {
        confirmed =
            error.code() == ErrorCode.E_TIMEOUT ? kind == Fault.Kind.HANG : kind != Fault.Kind.HANG;
      }
      if (result.step().action() instanceof Action.Terminate && !confirmed) {
        replay.discard();
      }
      index++;
    }
  }
}
