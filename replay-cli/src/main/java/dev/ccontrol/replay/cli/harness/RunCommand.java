package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ccontrol run}. */
@Command(
    header = "Drive a program through a scenario and check its screens.",
    customSynopsis = "ccontrol run [OPTIONS] [--scenario] FILE",
    description = "--policy replaces the scenario's own policy. Uses tapes only if asked to.",
    footer = {
      "  ccontrol run -v edit.yaml                  run it, listing the steps",
      "  ccontrol run --tapes tapes edit.yaml       record it once, then replay it",
      "  ccontrol run --json --scenario edit.yaml   print the whole result"
    })
public final class RunCommand extends HarnessCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "The scenario: YAML if it is named so, else JSON.")
  private @Nullable Path file;

  @Option(names = "--scenario", paramLabel = "FILE", description = "The same as FILE.")
  private @Nullable Path named;

  @Option(
      names = {"-v", "--verbose"},
      description = "Report each step on stderr.")
  private boolean verbose;

  @Option(names = "--tui", description = "Show the program's screen while the scenario runs.")
  private boolean tui;

  RunCommand() {}

  @Override
  int run(Replay replay) {
    Path source = file != null ? file : named;
    if (source == null || (file != null && named != null)) {
      throw misuse("give one scenario, as FILE or with --scenario");
    }
    if (tui && (json() || verbose)) {
      throw misuse(
          "--tui cannot go with " + (verbose ? "--verbose" : "--json") + "; give one or the other");
    }
    Scenario written = replay.loadScenario(source);
    Scenario scenario =
        written.withRun(written.run().withPolicy(policy(replay, written.run().policy())));
    if (explains()) {
      return explain(replay, scenario.run());
    }
    var progress = new Progress(err(), palette(), scenario.steps().size());
    if (!tui) {
      return conclude(
          replay.runScenario(
              scenario, verbose ? runOptions().withListener(progress) : runOptions()));
    }
    TerminalSize window = replay.consoleLaunch(scenario.run().command(), List.of()).terminal();
    if (window == null) {
      throw misuse("--tui needs a terminal on stdin and stdout; use --verbose instead");
    }
    RunResult result;
    try (var view = LiveView.open(out(), window, scenario)) {
      result = replay.runScenario(scenario, runOptions().withListener(view));
    }
    result.steps().forEach(progress::stepEnded);
    return conclude(result);
  }

  private static ReplayException misuse(String problem) {
    return new ReplayException(ErrorCode.E_CLI_INVALID_ARG, problem);
  }
}
