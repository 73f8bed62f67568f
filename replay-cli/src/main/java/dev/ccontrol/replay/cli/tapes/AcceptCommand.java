package dev.ccontrol.replay.cli.tapes;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.ccontrol.replay.tools.TapeTools;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Move a partial tape into the store, or remove it.",
    footer = {
      "  ccontrol tapes show partial:NAME       see what a crashed session left",
      "  ccontrol tapes accept partial:NAME     let it replay, as far as it goes"
    })
final class AcceptCommand extends ToolCommand {
  @Option(names = "--reject", description = "Remove it instead.")
  private boolean reject;

  @Parameters(
      arity = "1..*",
      paramLabel = "PARTIAL",
      description = "Its id, as `ccontrol tapes list` shows it.")
  private List<String> partials = new ArrayList<>();

  @Override
  int run(TapeTools tools) {
    ArrayNode all = array();
    for (String partial : partials) {
      String id = null;
      if (reject) {
        tools.reject(partial);
      } else {
        id = tools.accept(partial);
      }
      all.addObject().put("partial", partial).put("id", id);
      if (!json() && id != null) {
        out().println(id);
      }
    }
    if (json()) {
      out().println(all.toPrettyString());
    }
    return 0;
  }
}
