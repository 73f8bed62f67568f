package dev.ccontrol.replay.cli.explore;

import static java.util.Comparator.comparingInt;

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
import dev.ccontrol.replay.scenario.StepResult.Status;
import dev.ccontrol.replay.store.Summary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Confirms a finding by running its scenario, and keeps that run's tape with the scenario beside
 * it.
 */
final class FindingSaver {
  /** The tag on the tapes of findings. */
  static final String TAG = "fuzz";

  private static final Pattern NUMBER = Pattern.compile("\\w*\\d\\w*");

  /** Where a finding is. The tape is a file's path, or an id in a database. */
  record Saved(String tape, Path scenario) {}

  private final ExploredProgram target;
  private final Supplier<ReplayBuilder> builders;

  FindingSaver(ExploredProgram target, Supplier<ReplayBuilder> builders) {
    this.target = target;
    this.builders = builders;
  }

  /** Returns empty, and saves nothing, unless the fault shows where the finding says. */
  Optional<Saved> save(Finding finding) {
    // Ctrl-C kills the program that runs at that moment, so such a run is made again.
    boolean stoppedBefore = target.stopped().getAsBoolean();
    BooleanSupplier disturbed = () -> target.stopped().getAsBoolean() != stoppedBefore;
    return checks(finding.fault()).stream()
        .flatMap(check -> save(finding, check, disturbed).stream())
        .findFirst()
        .or(() -> disturbed.getAsBoolean() ? save(finding) : Optional.empty());
  }

  /**
   * The assertions that follow the last answer.
   *
   * @param faulty what holds while the fault is there
   * @param mended its opposite, which the saved scenario asserts
   */
  private record Check(List<Assertion> faulty, List<Assertion> mended) {}

  /**
   * Returns the checks to try. The text that matched a pattern may be only on the screen, and may
   * hold numbers that differ in each run.
   */
  private List<Check> checks(Fault fault) {
    if (fault.kind() != Fault.Kind.PATTERN) {
      return List.of(new Check(List.of(), List.of()));
    }
    String matched = ScenarioSecrets.publicPart(target.replay(), target.run(), fault.evidence());
    Stream<String> withoutNumbers =
        NUMBER.splitAsStream(matched).map(String::strip).max(comparingInt(String::length)).stream();
    return Stream.concat(Stream.of(matched), withoutNumbers.filter(text -> !text.isEmpty()))
        .distinct()
        .flatMap(
            text ->
                Stream.of(
                    new Check(
                        List.of(Assertion.transcriptContains(text)),
                        List.of(Assertion.transcriptNotContains(text))),
                    new Check(
                        List.of(Assertion.screenContains(text)),
                        List.of(Assertion.notContains(text)))))
        .toList();
  }

  private Scenario scenario(Finding finding, List<Assertion> assertions) {
    var steps = new ArrayList<>(target.steps(finding.inputs()));
    if (!assertions.isEmpty()) {
      steps.add(
          Step.of("pattern", Action.observe(), assertions.toArray(Assertion[]::new))
              .withTimeout(Duration.ZERO));
    }
    steps.add(Step.of("stop", Action.terminate()));
    return new Scenario(
        target.name() + " " + finding.fault().headline(),
        "Found by ccontrol fuzz. It fails until the fault is mended.",
        target.run(),
        steps);
  }

  private Optional<Saved> save(Finding finding, Check check, BooleanSupplier disturbed) {
    Fault fault = finding.fault();
    int lastAnswer = target.steps(finding.inputs()).size() - 1;
    try (Replay replay = builders.get().tapes().record(RecordMode.OVERWRITE).tag(TAG).build()) {
      var confirmation = new Confirmation(replay, lastAnswer, fault.kind(), disturbed);
      // A failed assertion would cut the tape short, and a replay could not tell that the program
      // was ready.
      replay.runScenario(
          scenario(finding, check.faulty()), RunOptions.DEFAULT.withListener(confirmation));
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
      replay.saveScenario(
          scenario(finding, check.mended()).withRun(ScenarioSecrets.hiddenIn(replay, target.run())),
          file,
          true);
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
      boolean isAnswer = index == lastAnswer - 1 || index == lastAnswer;
      if (!disturbed.getAsBoolean()) {
        confirmed |=
            switch (kind) {
              case CRASH -> isAnswer && error != null && error.code() != ErrorCode.E_TIMEOUT;
              case HANG -> isAnswer && error != null && error.code() == ErrorCode.E_TIMEOUT;
              // The program may also crash or hang after the output that matched.
              case PATTERN ->
                  isAnswer
                      ? error != null
                      : index == lastAnswer + 1 && result.status() == Status.PASSED;
            };
      }
      if (result.step().action() instanceof Action.Terminate && !confirmed) {
        replay.discard();
      }
      index++;
    }
  }
}
