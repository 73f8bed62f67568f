package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.tools.TapeTools;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    header = "Copy tapes to another store, byte for byte.",
    footer = {
      "  ccontrol tapes copy --to jdbc:sqlite:tapes.db",
      "  ccontrol tapes copy --tapes jdbc:sqlite:tapes.db --to tapes"
    })
final class CopyCommand extends ToolCommand {
  @Option(
      names = "--to",
      required = true,
      paramLabel = "DIR|URL",
      description = "The store to copy to.")
  private String target = "";

  @Option(names = "--overwrite", description = "Replace tapes that are there with other content.")
  private boolean overwrite;

  @Mixin private final Selection selection = new Selection();

  @Override
  int run(TapeTools tools) {
    return printAll(tools.copy(selection.names(), target, overwrite));
  }
}
