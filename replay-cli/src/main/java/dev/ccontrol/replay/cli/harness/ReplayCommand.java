package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.baseline.BaselineOptions;
import dev.ccontrol.replay.baseline.BaselineResult;
import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.options.LoggingOptions;
import dev.ccontrol.replay.cli.options.PluginOptions;
import dev.ccontrol.replay.cli.options.SecretOptions;
import dev.ccontrol.replay.policy.Comparison;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.spi.Evidence;
import dev.ccontrol.replay.spi.Normalization;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;

/** {@code ccontrol replay}. */
@Command(
    header = "Run a program again and compare it with a baseline.",
    customSynopsis = "ccontrol replay --baseline DIR [OPTIONS] [-- PROGRAM [ARG...]]",
    description =
        "A baseline is the artifacts folder of run, exec or driver. A difference is exit 11; otherwise the status is the new run's. Ids and times are never compared.",
    footer = {
      "  ccontrol run --artifacts base edit.yaml",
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

  private final Arg<Path> baseline =
      option("--baseline", "DIR", Path.class, "The artifacts of the earlier run.")
          .orNamed("--artifacts")
          .required();

  private final Arg<Boolean> strict =
      flag("--strict", "Apply no filters and none of the policy's rules.");

  private final Arg<List<Normalize>> normalize =
      repeated(
              "--normalize",
              "FILTER",
              Normalize.class,
              "What to leave out: all, none, events, snapshot_id, run_id, session_id, run_timestamps, step_timestamps or observation_timestamp.")
          .splitAtCommas();

  private final Arg<Boolean> explain =
      flag("--explain", "Run nothing; print the filters and rules that would apply.");

  private final Arg<Boolean> requireEvents =
      flag("--require-events", "Fail if the baseline has no events.jsonl.");

  private final Arg<Boolean> requireChecksums =
      flag("--require-checksums", "Fail if the baseline has no checksums.json.");

  private final Arg<Path> scenario =
      option(
          "--scenario",
          "FILE",
          Path.class,
          "Run this scenario instead of the baseline's. Needed if that holds secrets or asserts snapshots.");

  private final Arg<Path> policy =
      option(
          "--policy",
          "FILE",
          Path.class,
          "Run under this policy, and compare by its rules, instead of the baseline's.");

  private final Arg<List<String>> command =
      operands("PROGRAM", "A program and its arguments to run instead of the baseline's.")
          .endingOptions();

  private final PolicyFlags flags = include(new PolicyFlags());

  ReplayCommand() {
    include(new SecretOptions());
    include(new PluginOptions());
    include(new LoggingOptions());
  }

  @Override
  protected int run(Replay replay) {
    BaselineOptions options = options(replay);
    if (explain.value()) {
      print(Normalization.of(options, Adapters.artifacts().read(baseline.value())));
      return 0;
    }
    BaselineResult result = replay.checkBaseline(baseline.value(), options);
    if (result.mismatch() != null) {
      throw result.mismatch().toException();
    }
    if (!json()) {
      err().println("the run matches its baseline");
    }
    return conclude(result.run());
  }

  private BaselineOptions options(Replay replay) {
    BaselineOptions options =
        filtered(BaselineOptions.DEFAULT.withStrict(strict.value()))
            .withEventsRequired(requireEvents.value())
            .withChecksumsRequired(requireChecksums.value());
    if (scenario.given()) {
      options = options.withScenario(replay.loadScenario(scenario.value()));
    }
    if (policy.given()) {
      options = options.withPolicy(replay.loadPolicy(policy.value()));
    }
    boolean flagged = !flags.applyTo(Policy.DENY_ALL).equals(Policy.DENY_ALL);
    if (flagged) {
      options = unflagged(options).map(flags::applyTo).map(options::withPolicy).orElse(options);
    }
    return command.value().isEmpty()
        ? options
        : options.withCommand(
            command.value().get(0), command.value().subList(1, command.value().size()));
  }

  /**
   * Returns the policy that the flags apply to. It is empty if the baseline's policy holds a masked
   * secret; the check then refuses to run.
   */
  private Optional<Policy> unflagged(BaselineOptions options) {
    return options
        .policy()
        .or(() -> options.scenario().map(given -> given.run().policy()))
        .or(
            () ->
                Optional.of(Adapters.artifacts().read(baseline.value()))
                    .filter(stored -> !stored.masked().contains(Evidence.Part.POLICY))
                    .map(stored -> stored.result().run().policy()));
  }

  private BaselineOptions filtered(BaselineOptions options) {
    List<Normalize> chosen = normalize.value().stream().distinct().toList();
    if (chosen.size() > 1 && (chosen.contains(Normalize.ALL) || chosen.contains(Normalize.NONE))) {
      throw misuse("--normalize all and --normalize none cannot go with another value");
    }
    if (strict.value() && !chosen.isEmpty() && !chosen.contains(Normalize.NONE)) {
      throw misuse(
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
