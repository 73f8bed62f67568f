package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.options.ReplayOptions;
import dev.ccontrol.replay.fs.internal.harness.Json;
import dev.ccontrol.replay.fs.internal.harness.ResultJson;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunSpec;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code exec}, {@code run} and {@code driver} share: a policy, tapes and artifacts. */
abstract class HarnessCommand extends ResultCommand {
  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "The policy; 'ccontrol policy init' writes one.")
  private @Nullable Path policyFile;

  @Option(
      names = "--explain-policy",
      description = "Run nothing; list why the run would be refused. Exits with 0 either way.")
  private boolean explain;

  @Option(
      names = "--strict-utf8",
      description = "Fail with E_TERMINAL_PARSE on output that is not UTF-8.")
  private boolean strictUtf8;

  @Option(
      names = "--artifacts",
      paramLabel = "DIR",
      description = "The folder for the run's evidence, instead of the policy's.")
  private @Nullable Path artifacts;

  @Option(names = "--overwrite", description = "Let the folder of --artifacts exist already.")
  private boolean overwrite;

  @Mixin private final PolicyFlags flags = new PolicyFlags();
  @Mixin private final ReplayOptions replayOptions = new ReplayOptions();

  @Override
  final ReplayBuilder builder() {
    return replayOptions.builder(err()).strictUtf8(strictUtf8);
  }

  final boolean explains() {
    return explain;
  }

  /** Returns the policy of {@code --policy}, or else the given one, with the flags applied. */
  final Policy policy(Replay replay, Policy otherwise) {
    return flags.applyTo(policyFile == null ? otherwise : replay.loadPolicy(policyFile));
  }

  final RunOptions runOptions() {
    return artifacts == null
        ? RunOptions.DEFAULT
        : RunOptions.DEFAULT.withArtifacts(artifacts, overwrite);
  }

  final int explain(Replay replay, RunSpec run) {
    List<RunError> denials = replay.explainPolicy(run);
    if (json()) {
      print(
          Json.object()
              .with("allowed", denials.isEmpty())
              .with("errors", denials.stream().map(ResultJson::error).toList()));
    } else {
      out().println("policy: " + (denials.isEmpty() ? "allowed" : "denied"));
      denials.forEach(denial -> out().println(" - " + denial.code() + ": " + denial.message()));
    }
    return 0;
  }
}
