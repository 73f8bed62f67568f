package dev.ccontrol.replay.cli.plugins;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.cli.options.PluginOptions;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.plugin.PluginInfo;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code ccontrol plugins}. */
@Command(
    header = "List the plugins that are found, in the order in which they run.",
    footer = {
      "  ccontrol plugins                    the built-in ones and those in plugins/",
      "  ccontrol plugins --plugins ./jars   also those in ./jars"
    })
public final class PluginsCommand extends CliCommand {
  private final Arg<Boolean> json = flag("--json", "Print a JSON array instead of a table.");

  private final PluginOptions options = include(new PluginOptions());

  PluginsCommand() {}

  @Override
  protected int run() {
    ReplayBuilder builder = Replay.builder().logLevel(LogLevel.SILENT);
    options.applyTo(builder);
    try (Replay replay = builder.build()) {
      if (json.value()) {
        printJson(replay.plugins());
      } else {
        printTable(replay.plugins());
      }
    }
    return 0;
  }

  private void printJson(List<PluginInfo> plugins) {
    ArrayNode array = new ObjectMapper().createArrayNode();
    for (PluginInfo plugin : plugins) {
      array
          .addObject()
          .put("kind", plugin.kind())
          .put("name", plugin.name())
          .put("enabled", plugin.enabled())
          .put("class", plugin.className())
          .put("source", plugin.source());
    }
    out().println(array.toPrettyString());
  }

  private void printTable(List<PluginInfo> plugins) {
    int kindWidth =
        plugins.stream().mapToInt(plugin -> plugin.kind().length()).reduce(4, Math::max);
    int nameWidth =
        plugins.stream().mapToInt(plugin -> plugin.name().length()).reduce(4, Math::max);
    String row = "%-" + kindWidth + "s  %-" + nameWidth + "s  %-5s  %s%n";
    out().printf(row, "KIND", "NAME", "STATE", "FROM");
    for (PluginInfo plugin : plugins) {
      String jar = plugin.source().replaceFirst(".*/(?=.)", "");
      out().printf(row, plugin.kind(), plugin.name(), plugin.enabled() ? "on" : "off", jar);
    }
  }
}
