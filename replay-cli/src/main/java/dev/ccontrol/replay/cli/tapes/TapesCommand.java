package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.cli.command.CommandGroup;
import picocli.CommandLine.Command;

/** The table of {@code ccontrol tapes} commands. */
@Command(
    header = "List, inspect, check and tidy tapes.",
    footer = {
      "  ccontrol tapes list           show the tapes in ./tapes",
      "  ccontrol tapes validate       check that every tape loads"
    })
public final class TapesCommand extends CommandGroup {
  TapesCommand() {}
}
