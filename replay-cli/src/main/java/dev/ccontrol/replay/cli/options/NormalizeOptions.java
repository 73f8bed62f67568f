package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Pattern;

/** The differences that a comparison leaves out. */
public final class NormalizeOptions extends OptionGroup {

  private final Arg<List<Pattern>> patterns;

  /** Declares the options. */
  public NormalizeOptions() {
    super("Comparing");
    repeated(
            "--normalize",
            "NAME",
            String.class,
            "Ignore differences of this kind in arguments, prompts, input and diffs: escapes, whitespace, timestamps, pids, uuids, hex-ids or addresses.")
        .splitAtCommas()
        .passedToBuilder();
    patterns =
        repeated(
            "--normalize-regex",
            "REGEX",
            Pattern.class,
            "Treat all text that this matches as equal.");
  }

  @Override
  protected void configure(ReplayBuilder builder, PrintWriter err) {
    patterns.value().forEach(builder::normalize);
  }
}
