package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.mode.Preset;
import picocli.CommandLine.Command;

/** {@code ccontrol play}. */
@Command(
    header = "Stand in for a program, from its tapes.",
    customSynopsis = "ccontrol play [OPTIONS] [--] PROGRAM [ARG...]",
    description =
        "The real program never starts, unless --record or --fallback allows it. Exits as the recorded program did, or with 13 if no tape has the answer.",
    footer = {
      "  ccontrol play sqlite3                      type what was recorded",
      "  echo 'select 1;' | ccontrol play sqlite3   or pipe it in",
      "  ccontrol play --latency recorded git log   answer at the recorded pace",
      "  ccontrol play --error-rate 20 sqlite3      fail one answer in five"
    })
public final class PlayCommand extends ProgramCommand {
  PlayCommand() {
    super(Preset.PLAY);
  }
}
