package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.store.TapeProblem;
import dev.ccontrol.replay.tools.TapeTools;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import picocli.CommandLine.Command;

@Command(
    header = "Check that tapes load, can be played through and agree; exit 14 if not.",
    description = {
      "It is an error if a tape does not load, if an exchange can never be reached, if two tapes answer the same inputs differently, or if a tape has a change to files that no replay would make.",
      "",
      "It is a warning if a tape has an unknown field or a foreign spelling, if it changes an absolute path, or if two tapes of one launch only start differently. --strict makes warnings fail too."
    },
    footer = {
      "  ccontrol tapes validate            errors fail, warnings are shown",
      "  ccontrol tapes validate --strict   warnings fail too"
    })
final class ValidateCommand extends ToolCommand {
  record Finding(String id, int line, String severity, String message) {}

  private final Arg<List<String>> tapes = tapeOperands();

  @Override
  int run(TapeTools tools) {
    List<TapeProblem> problems = tools.validate(tapes.value());
    var all = new ArrayList<Finding>();
    var invalid = new TreeSet<String>();
    for (TapeProblem problem : problems) {
      String severity = problem.fatal() || strict() ? "error" : "warning";
      all.add(new Finding(problem.id(), problem.line(), severity, problem.message()));
      if (!json()) {
        out().println(severity + ": " + problem);
      }
      if (problem.fatal() || strict()) {
        invalid.add(problem.id());
      }
    }
    result(all);
    if (!invalid.isEmpty()) {
      return fail(
          ErrorCode.E_TAPE_INVALID,
          (invalid.size() == 1 ? invalid.first() + " is" : invalid.size() + " tapes are")
              + " not valid. Mend or delete what is listed.");
    }
    long count = tools.list(tapes.value()).stream().filter(listing -> !listing.partial()).count();
    note(count == 0 ? "no tapes" : count + (count == 1 ? " tape is" : " tapes are") + " valid");
    return 0;
  }
}
