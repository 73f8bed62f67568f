package dev.ccontrol.replay.cli.tapes;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.tools.TapeTools;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    header = "Move a partial tape into the store, or remove it.",
    footer = {
      "  ccontrol tapes show partial:NAME       see what a crashed session left",
      "  ccontrol tapes accept partial:NAME     let it replay, as far as it goes"
    })
final class AcceptCommand extends ToolCommand {
  private final Arg<Boolean> reject = flag("--reject", "Remove it instead.");

  private final Arg<List<String>> partials =
      operands("PARTIAL", "Its id, as `ccontrol tapes list` shows it.").required();

  @Override
  int run(TapeTools tools) {
    ArrayNode all = array();
    for (String partial : partials.value()) {
      String id = null;
      if (reject.value()) {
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
