package dev.ccontrol.replay.cli.session;

import dev.ccontrol.replay.cli.command.CliCommand;
import picocli.CommandLine.Command;

/**
 * {@code ccontrol sessions}. The launcher prints the list, so this class only supplies the help.
 */
@Command(
    header = "List the open sessions.",
    description =
        "Each is alive, or stale if its ccontrol process was killed. 'ccontrol close' removes a stale one.",
    footer = "  ccontrol sessions")
public final class SessionsCommand extends CliCommand {
  SessionsCommand() {
    flag("--json", "Print an array of objects with session_id and alive.");
  }

  @Override
  protected int run() {
    throw misuse("give --json or no option, and start ccontrol through bin/ccontrol");
  }
}
