package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.cli.options.ReplayOptions;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.harness.Json;
import dev.ccontrol.replay.fs.internal.harness.ResultJson;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * What {@code exec}, {@code run} and {@code driver} share: a policy, tapes, and how they report.
 */
abstract class HarnessCommand extends CliCommand {
  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "The policy; 'ccontrol policy init' writes one.")
  private @Nullable Path policyFile;

  @Option(
      names = "--explain-policy",
      description = "Run nothing; list why the run would be refused. Exits with 0 either way.")
  private boolean explain;

  @Option(names = "--json", description = "Print JSON, and nothing else, on stdout.")
  private boolean json;

  @Option(
      names = "--color",
      paramLabel = "WHEN",
      description = "auto (the default, which honours NO_COLOR), always or never.")
  private Palette palette = Palette.AUTO;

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
  private boolean parsed;
  private boolean printed;

  /** Does the command's work and returns the exit status. */
  abstract int run(Replay replay) throws IOException;

  @Override
  protected final int run() throws IOException {
    parsed = true;
    try (Replay replay = replayOptions.builder(err()).strictUtf8(strictUtf8).build()) {
      // Ctrl-C must not leave the program behind, nor lose its recording.
      Runtime.getRuntime().addShutdownHook(new Thread(replay::close));
      return run(replay);
    }
  }

  final boolean json() {
    return json;
  }

  final boolean explains() {
    return explain;
  }

  final Palette palette() {
    return palette;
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
    if (json) {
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

  /**
   * Prints a result, or only the error of a run that was broken off, and returns the exit status.
   */
  final int conclude(RunResult result) {
    RunError error = result.error();
    if (json) {
      print(
          error != null && result.status() == RunResult.Status.ERRORED
              ? ResultJson.error(error)
              : ResultJson.result(result));
    } else {
      if (error != null) {
        complain(error);
      }
      if (result.status() != RunResult.Status.ERRORED) {
        err()
            .println(
                "run completed: "
                    + (result.passed() ? palette.green("Passed") : palette.red("Failed")));
      }
    }
    printed = json;
    return error == null ? 0 : error.code().exitCode();
  }

  final void print(Json value) {
    out().println(Json.compact(value));
  }

  final void complain(RunError error) {
    err().println(palette.red("error:") + " " + error.code() + ": " + error.message());
  }

  @Override
  protected boolean report(ReplayException failure, List<String> args) {
    if (!printed
        && (parsed
            ? json
            : args.stream().takeWhile(arg -> !arg.equals("--")).anyMatch("--json"::equals))) {
      print(ResultJson.error(RunError.of(failure)));
    } else {
      complain(RunError.of(failure));
    }
    return true;
  }
}
