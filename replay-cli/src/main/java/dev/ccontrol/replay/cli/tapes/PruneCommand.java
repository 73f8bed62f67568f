package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import dev.ccontrol.replay.tools.TapeTools;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    header = "List the tapes that no run used, or remove them.",
    footer = {
      "  CCONTROL_USAGE=$PWD/usage make test            have every run write down its tapes",
      "  ccontrol tapes prune --usage usage --delete    remove the others"
    })
final class PruneCommand extends ToolCommand {
  @Option(
      names = "--usage",
      paramLabel = "PATH",
      description = "Usage files, or their folder. Default: CCONTROL_USAGE.")
  private List<Path> usage = new ArrayList<>();

  @Option(names = "--delete", description = "Remove the unused tapes.")
  private boolean delete;

  @Mixin private final Selection selection = new Selection();

  @Override
  int run(TapeTools tools) {
    List<TapeReport> reports = tools.prune(selection.names(), usage, delete);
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
