package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.cli.command.CommandGroup;
import picocli.CommandLine.Command;

/** The table of {@code ccontrol tapes} commands. */
@Command(
    header = "List, inspect, check and tidy tapes.",
    description =
        "A command that meets a damaged tape reports it, goes on with the others and exits with 14. A tape is rewritten in one step, with its comments and unknown fields, and not at all if it changed meanwhile.",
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
    add("redact", BatchCommands.Redact.class);
    add("prune", BatchCommands.Prune.class);
    add("minimize", BatchCommands.Minimize.class);
    add("migrate", BatchCommands.Migrate.class);
    add("move", BatchCommands.Move.class);
    add("copy", BatchCommands.Copy.class);
    add("export", CastCommands.Export.class);
    add("import", CastCommands.Import.class);
    add("accept", AcceptCommand.class);
  }
}
