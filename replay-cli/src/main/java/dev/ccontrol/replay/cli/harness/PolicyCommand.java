package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.cli.command.CommandGroup;
import picocli.CommandLine.Command;

/** The table of {@code ccontrol policy} commands. */
@Command(
    header = "Write a policy for exec, run and driver.",
    footer = "  ccontrol policy init -- less > policy.json")
public final class PolicyCommand extends CommandGroup {
  PolicyCommand() {
    add("init", PolicyInitCommand.class);
  }
}
