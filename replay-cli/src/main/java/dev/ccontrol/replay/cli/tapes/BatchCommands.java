package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.options.SecretOptions;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import dev.ccontrol.replay.tools.TapeTools;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;

/** The commands that do one thing to each selected tape, and report what became of it. */
final class BatchCommands {
  private BatchCommands() {}

  @Command(
      header = "Look for secrets in tapes; exit 15 if there is one.",
      footer = {
        "  ccontrol tapes redact                                 as a pre-commit check",
        "  ccontrol tapes redact --inplace --redact 'acct-\\d+'   mask what is found"
      })
  static final class Redact extends ToolCommand {
    private final Arg<Boolean> inPlace =
        flag("--inplace", "Mask the secrets, keeping comments.").orNamed("--in-place");

    private final Arg<List<String>> tapes = tapeOperands();

    Redact() {
      include(new SecretOptions());
    }

    @Override
    int run(TapeTools tools) {
      List<TapeReport> reports = tools.redact(tapes.value(), inPlace.value());
      int status = printAll(reports);
      return any(reports, Outcome.SECRET)
          ? fail(
              ErrorCode.E_REDACTION, "a tape holds a secret. Run again with --inplace to mask it.")
          : status;
    }
  }

  @Command(
      header = "List the tapes that no run used, or remove them.",
      footer = {
        "  CCONTROL_USAGE=$PWD/usage make test            have every run write down its tapes",
        "  ccontrol tapes prune --usage usage --delete    remove the others"
      })
  static final class Prune extends ToolCommand {
    private final Arg<List<Path>> usage = usageOption();

    private final Arg<Boolean> delete = flag("--delete", "Remove the unused tapes.");

    private final Arg<List<String>> tapes = tapeOperands();

    @Override
    int run(TapeTools tools) {
      List<TapeReport> reports = tools.prune(tapes.value(), usage.value(), delete.value());
      if (reports.isEmpty() && !json()) {
        note("no tape is unused");
        return 0;
      }
      int status = printAll(reports);
      if (any(reports, Outcome.UNUSED)) {
        note("Nothing was removed; --delete does that.");
      }
      return status;
    }
  }

  @Command(
      header = "Merge chunks, drop timing and remove tapes that another begins with.",
      footer = "  ccontrol tapes minimize sqlite3")
  static final class Minimize extends ToolCommand {
    private final Arg<List<String>> tapes = tapeOperands();

    @Override
    int run(TapeTools tools) {
      return printAll(tools.minimize(tapes.value()));
    }
  }

  @Command(
      header = "Rewrite hand-written and foreign tapes in the current format.",
      footer = "  ccontrol tapes migrate --tapes old-tapes")
  static final class Migrate extends ToolCommand {
    private final Arg<List<String>> tapes = tapeOperands();

    @Override
    int run(TapeTools tools) {
      return printAll(tools.migrate(tapes.value()));
    }
  }

  @Command(
      header = "Move a folder of tapes within the store, as after renaming a test.",
      footer = "  ccontrol tapes move test_cli.py/test_old test_cli.py/test_new")
  static final class Move extends ToolCommand {
    private final Arg<String> from =
        operand("FOLDER", String.class, "The folder of a scope, or of several.").required();
    private final Arg<String> to =
        operand("NEW_FOLDER", String.class, "Where it goes. That must have no tapes.").required();

    @Override
    int run(TapeTools tools) {
      return printAll(tools.move(from.value(), to.value()));
    }
  }

  @Command(
      header = "Copy tapes to another store, byte for byte.",
      footer = {
        "  ccontrol tapes copy --to jdbc:sqlite:tapes.db",
        "  ccontrol tapes copy --tapes jdbc:sqlite:tapes.db --to tapes"
      })
  static final class Copy extends ToolCommand {
    private final Arg<String> target =
        option("--to", "DIR|URL", String.class, "The store to copy to.").required();

    private final Arg<Boolean> overwrite =
        flag("--overwrite", "Replace tapes that are there with other content.");

    private final Arg<List<String>> tapes = tapeOperands();

    @Override
    int run(TapeTools tools) {
      return printAll(tools.copy(tapes.value(), target.value(), overwrite.value()));
    }
  }
}
