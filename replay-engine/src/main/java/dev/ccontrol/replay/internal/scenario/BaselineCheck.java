package dev.ccontrol.replay.internal.scenario;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.baseline.BaselineOptions;
import dev.ccontrol.replay.baseline.BaselineResult;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.spi.ArtifactStore;
import dev.ccontrol.replay.spi.Evidence;
import dev.ccontrol.replay.spi.Normalization;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a baseline's program again, and compares the new artifacts with the baseline. */
final class BaselineCheck {
  private final RunContext context;
  private final ArtifactStore store;
  private final Path folder;
  private final BaselineOptions options;

  BaselineCheck(RunContext context, Path folder, BaselineOptions options) {
    this.context = context;
    this.store = context.artifacts();
    this.folder = folder;
    this.options = options;
  }

  BaselineResult run() {
    Optional<Map<String, String>> checksums = store.checksums(folder);
    if (checksums.isEmpty() && options.checksumsRequired()) {
      throw lacks("checksum", "checksums.json");
    }
    checksums.ifPresent(
        listed ->
            verify(
                listed,
                "has changed since it was written. Restore it, or make the baseline again; under Git, mark the folder -text in .gitattributes"));
    Evidence baseline = store.read(folder);
    if (!baseline.hasEvents() && options.eventsRequired()) {
      throw lacks("events", "events.jsonl");
    }
    Normalization normalization = Normalization.of(options, baseline);
    var pacer = new BaselinePacer(baseline, new NormalizationRules(normalization.rules()));
    RunSpec spec = spec(baseline);
    Scenario scenario = options.scenario().orElse(baseline.result().scenario());
    new OriginalProject(context, folder, baseline).requireUnused(spec, scenario);
    context.confinement(spec).require(null, scenario == null ? 0 : scenario.steps().size());

    Path target = folder.resolve("replay-" + context.ids().get());
    var rerun = new ProgramRun.BaselineRerun(folder, store.claim(target), normalization, pacer);
    Scenario steps =
        baseline.kind() == Evidence.Kind.SCENARIO ? requireNonNull(scenario).withRun(spec) : null;
    var run = new ProgramRun(context, baseline.kind(), spec, steps, RunOptions.DEFAULT, rerun);
    RunResult result =
        baseline.kind() == Evidence.Kind.DRIVER
            ? drive(run, requireNonNull(scenario).steps(), baseline.result().passed())
            : run.runToEnd();
    run.requireArtifactsWritten();
    if (result.finalObservation() == null) {
      throw requireNonNull(result.error()).toException();
    }
    checksums.ifPresent(
        listed ->
            verify(
                listed,
                "was changed while the program ran. Do not run this baseline again before it is restored, and then run it in the sandbox"));

    Evidence now = store.read(target);
    RunError mismatch =
        new BaselineComparator(baseline, now, normalization).firstDifference().orElse(null);
    // The rules are taken from the new run's stored policy, in which their secrets are masked.
    rerun
        .folder()
        .writeVerdict(
            Normalization.of(options.withPolicy(now.result().run().policy()), baseline), mismatch);
    return new BaselineResult(result, target, mismatch);
  }

  private void verify(Map<String, String> listed, String complaint) {
    listed.forEach(
        (file, expected) -> {
          String actual = store.checksum(folder, file).orElse("missing");
          if (!actual.equals(expected)) {
            throw new RunError(
                    ErrorCode.E_REPLAY_MISMATCH,
                    folder.resolve(file)
                        + (actual.equals("missing") ? ", which is gone, " : " ")
                        + complaint
                        + ".",
                    Map.of(
                        "kind", "checksum", "path", file, "expected", expected, "actual", actual))
                .toException();
          }
        });
  }

  private ReplayException lacks(String kind, String file) {
    return new RunError(
            ErrorCode.E_REPLAY_MISMATCH,
            folder + " has no " + file + ", which was required. Make the baseline again.",
            Map.of("kind", kind))
        .toException();
  }

  private RunSpec spec(Evidence baseline) {
    boolean rewritten = options.scenario().isPresent();
    if (rewritten && baseline.kind() == Evidence.Kind.EXEC) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG, folder + " was made by 'exec', which takes no scenario");
    }
    if (!rewritten && assertsSnapshots(baseline.result().scenario())) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "the steps of "
              + folder
              + " assert snapshots, which lie beside their scenario. Give that with --scenario.");
    }
    List<String> line = options.commandLine();
    requireUnmasked(
        baseline, Evidence.Part.STEPS, rewritten, "steps", "the scenario with --scenario");
    requireUnmasked(
        baseline,
        Evidence.Part.POLICY,
        rewritten || options.policy().isPresent(),
        "policy",
        "it with --policy");
    requireUnmasked(
        baseline,
        Evidence.Part.COMMAND,
        rewritten || !line.isEmpty(),
        "command line",
        "it after --");

    RunSpec spec = options.scenario().map(Scenario::run).orElse(baseline.result().run());
    spec =
        spec.withPolicy(
            options.policy().orElse(spec.policy()).toBuilder()
                .artifacts(Policy.DENY_ALL.artifacts())
                .build());
    if (!line.isEmpty()) {
      spec =
          new RunSpec(
              line.get(0), line.subList(1, line.size()), spec.cwd(), spec.size(), spec.policy());
    }
    // The baseline's working folder is used if possible, so that ours makes no difference. But an
    // automatic policy is about our folder: a copy of a project must not test the original.
    Path cwd = baseline.result().cwd();
    boolean named =
        spec.cwd() != null
            || (spec.policy().fs().workingDir() != null
                && (rewritten || options.policy().isPresent()));
    Scenario scenario = options.scenario().orElse(baseline.result().scenario());
    return !named
            && !baseline.result().run().policy().automatic()
            && (scenario == null || scenario.files() == null)
            && context.paths().exists(cwd)
            && context.confinement(spec.withCwd(cwd)).explain(false).isEmpty()
        ? spec.withCwd(cwd)
        : spec;
  }

  private static boolean assertsSnapshots(@Nullable Scenario scenario) {
    return scenario != null
        && scenario.steps().stream().flatMap(StepSnapshots::in).findAny().isPresent();
  }

  private void requireUnmasked(
      Evidence baseline, Evidence.Part part, boolean replaced, String what, String remedy) {
    if (baseline.masked().contains(part) && !replaced) {
      throw new ReplayException(
          ErrorCode.E_REDACTION,
          "a secret was masked in the "
              + what
              + " of "
              + folder
              + ", so it cannot be run as it stands. Give "
              + remedy
              + ".");
    }
  }

  /** Repeats a driver session. If the original failed, the last action's error fails this one. */
  private static RunResult drive(ProgramRun run, List<Step> steps, boolean passed) {
    try (Driver driver = run.drive()) {
      RunError last = null;
      for (int i = 0; i < steps.size() && driver.usable(); i++) {
        last =
            driver
                .perform(steps.get(i).name(), steps.get(i).action(), steps.get(i).timeout())
                .error();
      }
      return driver.finish(passed ? null : last);
    }
  }
}
