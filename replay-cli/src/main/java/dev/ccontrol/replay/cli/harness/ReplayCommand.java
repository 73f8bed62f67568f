package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.baseline.BaselineOptions;
import dev.ccontrol.replay.baseline.BaselineResult;
import dev.ccontrol.replay.baseline.internal.Evidence;
import dev.ccontrol.replay.baseline.internal.Normalization;
import dev.ccontrol.replay.cli.options.LoggingOptions;
import dev.ccontrol.replay.cli.options.PluginOptions;
import dev.ccontrol.replay.cli.options.SecretOptions;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.artifact.ArtifactFolders;
import dev.ccontrol.replay.fs.internal.artifact.NormalizationJson;
import dev.ccontrol.replay.internal.policy.RunFailure;
import dev.ccontrol.replay.policy.Comparison;
import dev.ccontrol.replay.policy.Policy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ccontrol replay}. */
@Command(
    header = "Run a program again and compare it with a baseline.",
    customSynopsis = "ccontrol replay --baseline DIR [OPTIONS] [-- PROGRAM [ARG...]]",
    description =
        "A baseline is the artifacts folder of run, exec or driver. A difference is exit 11; otherwise the status is the new run's. Ids and times are never compared.",
    footer = {
      "  ccontrol run --artifacts $PWD/base edit.yaml",
      "  ccontrol replay --baseline base",
      "  ccontrol replay-report --baseline base --output diff.html"
    })
public final class ReplayCommand extends ResultCommand {
  enum Normalize {
    ALL,
    NONE,
    SNAPSHOT_ID,
    RUN_ID,
    RUN_TIMESTAMPS,
    STEP_TIMESTAMPS,
    OBSERVATION_TIMESTAMP,
    SESSION_ID,
    EVENTS
  }

  @Option(
      names = {"--baseline", "--artifacts"},
      required = true,
      paramLabel = "DIR",
      description = "The artifacts of the earlier run.")
  private Path baseline = Path.of("");

  @Option(names = "--strict", description = "Apply no filters and none of the policy's rules.")
  private boolean strict;

  @Option(
      names = "--normalize",
      paramLabel = "FILTER",
      split = ",",
      hideParamSyntax = true,
      description =
          "What to leave out: all, none, events, snapshot_id, run_id, session_id, run_timestamps, step_timestamps or observation_timestamp.")
  private List<Normalize> normalize = new ArrayList<>();

  @Option(
      names = "--explain",
      description = "Run nothing; print the filters and rules that would apply.")
  private boolean explain;

  @Option(names = "--require-events", description = "Fail if the baseline has no events.jsonl.")
  private boolean requireEvents;

  @Option(
      names = "--require-checksums",
      description = "Fail if the baseline has no checksums.json.")
  private boolean requireChecksums;

  @Option(
      names = "--scenario",
      paramLabel = "FILE",
      description = "Run this scenario instead of the baseline's, whose secrets are masked.")
  private @Nullable Path scenario;

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "Run under this policy, and compare by its rules, instead of the baseline's.")
  private @Nullable Path policy;

  @Parameters(
      paramLabel = "PROGRAM",
      description = "A program and its arguments to run instead of the baseline's.")
  private List<String> command = new ArrayList<>();

  @Mixin private final PolicyFlags flags = new PolicyFlags();
  @Mixin private final SecretOptions secrets = new SecretOptions();
  @Mixin private final PluginOptions plugins = new PluginOptions();
  @Mixin private final LoggingOptions logging = new LoggingOptions();

  ReplayCommand() {}

  @Override
  protected boolean takesCommandLine() {
    return true;
  }

  @Override
  ReplayBuilder builder() {
    ReplayBuilder builder = Replay.builder();
    secrets.applyTo(builder);
    plugins.applyTo(builder);
    logging.applyTo(builder, err());
    return builder;
  }

  @Override
  int run(Replay replay) {
    BaselineOptions options = options(replay);
    if (explain) {
      print(
          NormalizationJson.explanation(
              Normalization.of(options, new ArtifactFolders().read(baseline))));
      return 0;
    }
    BaselineResult result = replay.checkBaseline(baseline, options);
    if (result.mismatch() != null) {
      throw new RunFailure(result.mismatch());
    }
    if (!json()) {
      err().println("the run matches its baseline");
    }
    return conclude(result.run());
  }

  private BaselineOptions options(Replay replay) {
    BaselineOptions options =
        filtered(BaselineOptions.DEFAULT.withStrict(strict))
            .withEventsRequired(requireEvents)
            .withChecksumsRequired(requireChecksums);
    if (scenario != null) {
      options = options.withScenario(replay.loadScenario(scenario));
    }
    if (policy != null) {
      options = options.withPolicy(replay.loadPolicy(policy));
    }
    boolean flagged = !flags.applyTo(Policy.DENY_ALL).equals(Policy.DENY_ALL);
    if (flagged) {
      options = unflagged(options).map(flags::applyTo).map(options::withPolicy).orElse(options);
    }
    return command.isEmpty()
        ? options
        : options.withCommand(command.get(0), command.subList(1, command.size()));
  }

  /** Returns the policy before the flags; empty if it is masked, which the check then refuses. */
  private Optional<Policy> unflagged(BaselineOptions options) {
    return options
        .policy()
        .or(() -> options.scenario().map(given -> given.run().policy()))
        .or(
            () ->
                Optional.of(new ArtifactFolders().read(baseline))
                    .filter(stored -> !stored.masked().contains(Evidence.Part.POLICY))
                    .map(stored -> stored.result().run().policy()));
  }

  private BaselineOptions filtered(BaselineOptions options) {
    List<Normalize> chosen = normalize.stream().distinct().toList();
    if (chosen.size() > 1 && (chosen.contains(Normalize.ALL) || chosen.contains(Normalize.NONE))) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "--normalize all and --normalize none cannot go with another value");
    }
    if (strict && !chosen.isEmpty() && !chosen.contains(Normalize.NONE)) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "--strict applies no filters, so it cannot go with --normalize; give one or the other");
    }
    return chosen.isEmpty() || chosen.contains(Normalize.ALL)
        ? options
        : options.withFilters(
            chosen.stream()
                .filter(each -> each != Normalize.NONE)
                .map(each -> Comparison.Filter.valueOf(each.name()))
                .toList());
  }
}
