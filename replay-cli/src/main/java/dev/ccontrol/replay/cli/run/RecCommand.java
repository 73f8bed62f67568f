package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.mode.Preset;
import picocli.CommandLine.Command;

/** {@code ccontrol rec}. */
@Command(
    header = "Run the real program and save the conversation as a tape.",
    customSynopsis = "ccontrol rec [OPTIONS] [--] PROGRAM [ARG...]",
    description =
        "A tape with the same inputs is kept, unless --record overwrite is given. Exits as the program did.",
    footer = {
      "  ccontrol rec sqlite3                       record a session at the terminal",
      "  echo 'select 1;' | ccontrol rec sqlite3    record one on pipes",
      "  ccontrol rec --record overwrite git log    replace an earlier tape",
      "  ccontrol rec --secret-env TOKEN ./deploy   keep $TOKEN out of the tape"
    })
public final class RecCommand extends LiveCommand {
  RecCommand() {
    super(Preset.RECORD);
  }
}
