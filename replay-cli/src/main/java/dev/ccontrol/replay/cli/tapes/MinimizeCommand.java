package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.tools.TapeTools;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    header = "Merge chunks, drop timing and remove tapes that another begins with.",
    footer = "  ccontrol tapes minimize sqlite3")
final class MinimizeCommand extends ToolCommand {
  @Mixin private final Selection selection = new Selection();

  @Override
  int run(TapeTools tools) {
    return printAll(tools.minimize(selection.names()));
  }
}
