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
      description = {
        "This applies the same rules as recording, and reports the kinds of secret that it finds, never their values.",
        "",
        "A masked tape still plays. It is renamed if its name came from a secret, and migrated if it is foreign. Redact a scope's tapes together, since later calls hold digests of earlier calls' files. A secret in a binary file cannot be masked, and fails the command even with --inplace."
      },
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
              ErrorCode.E_REDACTION,
              inPlace.value()
                  ? "a tape holds a secret that cannot be masked. Its line says what to do."
                  : "a tape holds a secret. Run again with --inplace to mask it.")
          : status;
    }
  }

  @Command(
      header = "List the tapes that no run used, or remove them.",
      description = {
        "Each run with --usage or CCONTROL_USAGE adds one file to that folder. The files of several checkouts or CI shards may be copied together, or each named with --usage.",
        "",
        "A test that did not run makes its tapes look unused, except with pytest and bats. Tapes newer than the latest usage file are kept, and so are those of a scope that failed. --delete refuses usage that names a tape which has since been renamed or removed."
      },
      footer = {
        "  CCONTROL_USAGE=$PWD/usage make test            note the tapes that are used",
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
      description =
          "No replayed byte or file changes. Timing is kept in tapes whose own latency is 'recorded'. A duplicate, or a stopped recording that another begins with, is removed unless that would lose a comment or field or let a third tape answer differently. Tapes of different scopes, calls or tags are never merged.",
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
      description =
          "Each tape matches the same sessions as before. So its variables and folder, which were not matched, move to meta.recordedEnv and meta.recordedCwd.",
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
      description =
          "This renames the scopes in it. A scope's folder is its name, with _ for each run of characters other than letters, digits, dots, dashes and slashes, and with each part cut at 80 characters. It ends in a checksum if another scope has that folder already, or if Windows would refuse it.",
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
