package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import java.util.List;
import java.util.regex.Pattern;

/** The differences that a comparison leaves out. */
public final class NormalizeOptions extends OptionGroup {
  private final Arg<List<String>> names =
      repeated(
              "--normalize",
              "NAME",
              String.class,
              "Ignore differences in escapes, whitespace, timestamps, pids, uuids, hex-ids or addresses.")
          .splitAtCommas();

  private final Arg<List<Pattern>> patterns =
      repeated(
          "--normalize-regex",
          "REGEX",
          Pattern.class,
          "Treat all text that this matches as equal.");

  /** Declares the options. */
  public NormalizeOptions() {
    super("Comparing");
  }

  /** Applies the options that were given. */
  public void applyTo(ReplayBuilder builder) {
    names.value().forEach(builder::normalize);
    patterns.value().forEach(builder::normalize);
  }
}
