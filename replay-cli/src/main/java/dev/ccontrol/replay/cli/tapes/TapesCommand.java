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
  TapesCommand() {
    add("list", ListCommand.class);
    add("show", ShowCommand.class);
    add("diff", DiffCommand.class);
    add("validate", ValidateCommand.class);
    add("verify", VerifyCommand.class);
    add("redact", RedactCommand.class);
    add("prune", PruneCommand.class);
    add("minimize", MinimizeCommand.class);
    add("migrate", MigrateCommand.class);
    add("copy", CopyCommand.class);
    add("export", ExportCommand.class);
    add("import", ImportCommand.class);
    add("accept", AcceptCommand.class);
  }
}
