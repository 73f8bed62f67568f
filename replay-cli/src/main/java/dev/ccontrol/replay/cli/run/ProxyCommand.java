package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.mode.Preset;
import picocli.CommandLine.Command;

/** {@code ccontrol proxy}. */
@Command(
    header = "Replay what the tapes have, and record the rest from the real program.",
    customSynopsis = "ccontrol proxy [OPTIONS] [--] PROGRAM [ARG...]",
    description =
        "At the first input that no tape has, the real program starts and is sent the earlier inputs again. Exits as the program did.",
    footer = {
      "  ccontrol proxy sqlite3                     grow the tapes as you go",
      "  ccontrol proxy --record disabled sqlite3   go live on a miss, save nothing",
      "  ccontrol proxy --catch-up refuse psql      never send an input twice"
    })
public final class ProxyCommand extends LiveCommand {
  ProxyCommand() {
    super(Preset.PROXY);
  }
}
