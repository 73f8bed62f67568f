package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.tools.TapeTools;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
    header = "Move a partial tape into the store, or remove it.",
    description =
        "A partial tape is the masked copy that a recording leaves in $XDG_STATE_HOME/ccontrol/partial after a crash, or when the store refuses it. Once accepted it plays as far as it goes, and waiting for more is a miss.",
    footer = {
      "  ccontrol tapes show partial:NAME       see what a crashed session left",
      "  ccontrol tapes accept partial:NAME     let it replay, as far as it goes"
    })
final class AcceptCommand extends ToolCommand {
  record Accepted(String partial, @Nullable String id) {}

  private final Arg<Boolean> reject = flag("--reject", "Remove it instead.");

  private final Arg<List<String>> partials =
      operands("PARTIAL", "Its id, as `ccontrol tapes list` shows it.").required();

  @Override
  int run(TapeTools tools) {
    var all = new ArrayList<Accepted>();
    for (String partial : partials.value()) {
      String id = null;
      if (reject.value()) {
        tools.reject(partial);
      } else {
        id = tools.accept(partial);
      }
      all.add(new Accepted(partial, id));
      if (!json() && id != null) {
        out().println(id);
      }
    }
    result(all);
    return 0;
  }
}
