package dev.ccontrol.replay.cli.tapes;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.ccontrol.replay.text.TerminalText;
import dev.ccontrol.replay.tools.TapeTools;
import java.util.ArrayList;
import picocli.CommandLine.Command;

@Command(
    header = "Print conversations as transcripts.",
    footer = "  ccontrol tapes show tapes/sqlite3/count.json5")
final class ShowCommand extends ToolCommand {
  private final Selection selection = include(new Selection());

  @Override
  int run(TapeTools tools) {
    var ids = new ArrayList<String>();
    var stored = new ArrayList<String>();
    selection.names().forEach(name -> (name.startsWith("partial:") ? ids : stored).add(name));
    if (ids.isEmpty() || !stored.isEmpty()) {
      tools.list(stored).forEach(listing -> ids.add(listing.id()));
    }
    ArrayNode all = array();
    for (String id : ids) {
      String transcript = tools.show(id);
      if (json()) {
        all.addObject().put("id", id).put("transcript", transcript);
      } else {
        out()
            .println(
                ids.size() == 1
                    ? transcript
                    : "== " + TerminalText.visible(id) + "\n" + transcript + "\n");
      }
    }
    if (json()) {
      out().println(all.toPrettyString());
    }
    return 0;
  }
}
