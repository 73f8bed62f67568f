package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunSpec;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code ccontrol driver}. */
@Command(
    header = "Let another program drive this one, with a line of JSON for each action.",
    customSynopsis = "ccontrol driver [OPTIONS] [--] PROGRAM [ARG...]",
    description =
        "Requests come on stdin and responses go to stdout; 'ccontrol protocol-help' describes them. Uses tapes only if asked to.",
    footer = {
      "  ccontrol driver -- vim notes.txt",
      "  ccontrol driver --policy policy.json --keep-going -- /bin/cat"
    })
public final class DriverCommand extends PolicyRunCommand {
  private final CommandLineOptions program = include(new CommandLineOptions());

  @SuppressWarnings("UnusedVariable") // Accepted because clients pass it. It changes nothing.
  private final Arg<Boolean> stdio =
      flag("--stdio", "Talk on stdin and stdout. Like --json, it goes without saying.");

  private final Arg<Boolean> keepGoing =
      flag(
          "--keep-going", "Carry on after a failed request, and return the screen with its error.");

  private final Arg<Boolean> noHandshake =
      flag("--no-handshake", "Leave out the first line, which announces the driver.");

  private boolean started;

  DriverCommand() {}

  @Override
  protected int run(Replay replay) throws IOException {
    RunSpec run = program.under(policy(replay, Policy.DEFAULT));
    if (explains()) {
      return explain(replay, run);
    }
    try (Driver driver = replay.drive(run, runOptions(run.policy()))) {
      started = true;
      if (!noHandshake.value()) {
        print(DriverMessages.handshake(driver.runId(), run));
      }
      var dialogue =
          new DriverServer(
              driver,
              run.policy().budgets(),
              keepGoing.value(),
              this::print,
              warning -> err().println("warning: " + warning));
      RunError error = driver.finish(dialogue.serve(System.in)).error();
      if (error != null) {
        complain(error);
      }
      return error == null ? 0 : error.code().exitCode();
    }
  }

  /** The driver is blocked reading stdin and would not notice an interrupt, so it gets no time. */
  @Override
  Duration timeToFinish() {
    return Duration.ZERO;
  }

  /** A client is waiting for a line, so a failure to start is sent as a response. */
  @Override
  protected boolean report(ReplayException failure, List<String> args) {
    if (!started) {
      print(DriverMessages.refusal(DriverServer.UNKNOWN_REQUEST, RunError.of(failure)));
    }
    complain(RunError.of(failure));
    return true;
  }
}
