package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunSpec;
import picocli.CommandLine.Command;

/** {@code ccontrol exec}. */
@Command(
    header = "Run a program to its end on a terminal, in the sandbox.",
    customSynopsis = "ccontrol exec [OPTIONS] [--] PROGRAM [ARG...]",
    description =
        "The program gets no input. The run passes if the program exits with 0; --json prints its screen and output. Uses tapes only if asked to.",
    footer = {
      "  ccontrol exec --json -- ls -l",
      "  ccontrol exec --allow-read /srv/data -- du -s /srv/data",
      "  ccontrol exec --policy policy.json --explain-policy -- /bin/cat"
    })
public final class ExecCommand extends PolicyRunCommand {
  private final CommandLineOptions program = include(new CommandLineOptions());

  ExecCommand() {}

  @Override
  protected int run(Replay replay) {
    RunSpec run = program.under(policy(replay, Policy.DEFAULT));
    return explains()
        ? explain(replay, run)
        : conclude(replay.runExec(run, runOptions(run.policy())));
  }
}
