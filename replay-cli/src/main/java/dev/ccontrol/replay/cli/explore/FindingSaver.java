package dev.ccontrol.replay.cli.explore;

import static java.util.Comparator.comparingInt;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.store.Summary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Confirms a finding by recording it once more, and keeps that tape with a scenario beside it. */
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

  /**
   * Returns empty, and saves nothing, unless the fault shows again at the same input.
   *
   * @param repeat sends the finding's inputs
   */
  Optional<Saved> save(Finding finding, Function<Trial, FuzzRun> repeat) {
    // Ctrl-C kills the program that runs at that moment, so such a run is made again.
    return save(finding, repeat, target.stopped())
        .or(() -> target.isStopped() ? save(finding, repeat, () -> false) : Optional.empty());
  }

  private Optional<Saved> save(
      Finding finding, Function<Trial, FuzzRun> repeat, BooleanSupplier stopped) {
    try (Replay replay = builders.get().tapes().record(RecordMode.OVERWRITE).tag(TAG).build()) {
      Optional<Fault> again;
      try (Trial trial =
          new ExploredProgram(replay, target.run(), target.timeout(), stopped).start()) {
        again =
            repeat
                .apply(trial)
                .finding()
                .filter(each -> each.inputs().equals(finding.inputs()))
                .map(Finding::fault)
                .filter(finding.fault()::resembles);
        if (again.isEmpty()) {
          replay.discard();
        }
      }
      return again.map(fault -> saveScenario(replay, finding, fault));
    }
  }

  private Saved saveScenario(Replay replay, Finding finding, Fault again) {
    Summary summary = replay.summary();
    String id =
        Stream.concat(summary.written().stream(), summary.used().stream())
            .findFirst()
            .orElseThrow(
                () ->
                    new ReplayException(
                        ErrorCode.E_IO,
                        "the tape of this "
                            + again.headline()
                            + " could not be saved; its inputs are "
                            + Inputs.describe(finding.inputs())));
    Path tape = Path.of(replay.tapes().location(), id);
    boolean isFile = Files.exists(tape);
    Path name = Path.of(id.replaceFirst("\\.json5$", "") + ".yaml").getFileName();
    Path file = isFile ? tape.resolveSibling(name) : name;
    replay.saveScenario(scenario(finding, again), file, true);
    return new Saved(isFile ? tape.toString() : id, file);
  }

  private Scenario scenario(Finding finding, Fault again) {
    var steps = new ArrayList<>(target.steps(finding.inputs()));
    if (again.kind() == Fault.Kind.PATTERN) {
      String text = steadyText(finding.fault().evidence(), again.evidence());
      steps.add(
          Step.of(
                  "pattern",
                  Action.observe(),
                  Assertion.transcriptNotContains(text),
                  Assertion.notContains(text))
              .withTimeout(Duration.ZERO));
    }
    steps.add(Step.of("stop", Action.terminate()));
    return new Scenario(
        target.name() + " " + again.headline(),
        "Found by ccontrol fuzz. It fails until the fault is mended.",
        target.replay().withoutSecrets(target.run()),
        steps);
  }

  /** Returns what matched a pattern, or its longest part without numbers if two runs differed. */
  private String steadyText(String first, String second) {
    String text = target.publicPart(second);
    return first.equals(second)
        ? text
        : NUMBER
            .splitAsStream(text)
            .map(String::strip)
            .filter(part -> !part.isEmpty())
            .max(comparingInt(String::length))
            .orElse(text);
  }
}
