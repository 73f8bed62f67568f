package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.mode.CatchUp;
import dev.ccontrol.replay.mode.FallbackMode;
import dev.ccontrol.replay.mode.RecordMode;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** When the real program runs, and what is saved. */
public final class ModeOptions implements OptionGroup {
  @Option(
      names = "--record",
      paramLabel = "MODE",
      description = "new (record what no tape has), overwrite (record again) or disabled.")
  private @Nullable RecordMode recordMode;

  @Option(
      names = "--fallback",
      paramLabel = "MODE",
      description =
          "On a miss while recording is disabled: not_found (fail) or proxy (run the real program, save nothing).")
  private @Nullable FallbackMode fallback;

  @Option(
      names = "--catch-up",
      paramLabel = "MODE",
      description = "To go live mid-session: resend earlier inputs (the default), or refuse.")
  private @Nullable CatchUp catchUp;

  @Option(
      names = "--name-generator",
      paramLabel = "NAME",
      description = "How new tapes are named: default, epoch or a plugin's name.")
  private @Nullable String nameGenerator;

  @Option(
      names = "--summary",
      description =
          "List new and unused tapes at the end. On by default; --summary=false turns it off.")
  private @Nullable Boolean summary;

  @Option(
      names = "--usage",
      paramLabel = "DIR",
      description =
          "Write down in this folder which tapes were used, for `tapes prune`. Default: CCONTROL_USAGE.")
  private @Nullable Path usage;

  @Override
  public String title() {
    return "Recording";
  }

  /** Applies the options that were given. A record or fallback mode turns tapes on. */
  public void applyTo(ReplayBuilder builder) {
    if (usage != null) {
      builder.usage(usage);
    }
    if (recordMode != null) {
      builder.record(recordMode);
    }
    if (fallback != null) {
      builder.fallback(fallback);
    }
    if (catchUp != null) {
      builder.catchUp(catchUp);
    }
    if (nameGenerator != null) {
      builder.nameGenerator(nameGenerator);
    }
    if (summary != null) {
      builder.summary(summary);
    }
  }
}
