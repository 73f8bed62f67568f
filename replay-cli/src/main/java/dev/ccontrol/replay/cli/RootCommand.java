package dev.ccontrol.replay.cli;

import dev.ccontrol.replay.cli.command.CommandGroup;
import dev.ccontrol.replay.cli.tapes.TapesCommand;
import picocli.CommandLine.Command;

/** The table of commands. */
@Command(
    header = "Records conversations with terminal programs and stands in for them later.",
    footer = {
      "  ccontrol rec sqlite3          use the real sqlite3 and save a tape in ./tapes",
      "  ccontrol play sqlite3         have that conversation again, without sqlite3",
      "  ccontrol play --help          show the options and examples of one command"
    })
final class RootCommand extends CommandGroup {
  RootCommand() {
    add("tapes", TapesCommand.class);
  }
}
