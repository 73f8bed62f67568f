package dev.ccontrol.replay.cli.tapes;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The tapes that a command works on. */
final class Selection {
  @Parameters(
      paramLabel = "TAPE",
      description = "A tape's id or file, or a folder of tapes. Default: all.")
  private List<String> names = new ArrayList<>();

  List<String> names() {
    return names;
  }
}
