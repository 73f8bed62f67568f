package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.Scenario;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;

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
public final class RunCommand extends PolicyRunCommand {
  private final Arg<Path> file =
      operand("FILE", Path.class, "The scenario: YAML if it is named so, else JSON.");

  private final Arg<Path> named = option("--scenario", "FILE", Path.class, "The same as FILE.");

  private final Arg<Boolean> verbose =
      flag("-v", "Report each step on stderr.").orNamed("--verbose");

  private final Arg<Boolean> tui =
      flag("--tui", "Show the program's screen while the scenario runs.");

  private final Arg<Boolean> update =
      flag("--update", "Replace the snapshots that no longer match. Default: CCONTROL_UPDATE.");

  RunCommand() {}

  @Override
  protected void configure(ReplayBuilder builder, PrintWriter err) {
    super.configure(builder, err);
    if (update.given()) {
      builder.updateSnapshots(update.value());
    }
  }

  @Override
  protected int run(Replay replay) {
    Path source = file.given() ? file.value() : named.orNull();
    if (source == null || (file.given() && named.given())) {
      throw misuse("give one scenario, as FILE or with --scenario");
    }
    if (tui.value() && (json() || verbose.value())) {
      throw misuse(
          "--tui cannot go with "
              + (verbose.value() ? "--verbose" : "--json")
              + "; give one or the other");
    }
    Scenario written = replay.loadScenario(source);
    Scenario scenario =
        written.withRun(written.run().withPolicy(policy(replay, written.run().policy())));
    if (explains()) {
      return explain(replay, scenario.run());
    }
    RunOptions options = runOptions(scenario.run().policy());
    var progress = new StepProgress(err(), colors(), scenario.steps().size());
    if (!tui.value()) {
      return conclude(
          replay.runScenario(scenario, verbose.value() ? options.withListener(progress) : options));
    }
    TerminalSize window = replay.console().terminal().orElse(null);
    if (window == null) {
      throw misuse("--tui needs a terminal on stdin and stdout; use --verbose instead");
    }
    RunResult result;
    try (var view = LiveView.open(out(), window, scenario)) {
      result = replay.runScenario(scenario, options.withListener(view));
    }
    result.steps().forEach(progress::stepEnded);
    return conclude(result);
  }
}
