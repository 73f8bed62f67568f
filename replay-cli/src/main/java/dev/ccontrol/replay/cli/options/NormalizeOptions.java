package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.OptionGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The differences that a comparison leaves out. */
public final class NormalizeOptions implements OptionGroup {
  @Option(
      names = "--normalize",
      paramLabel = "NAME",
      split = ",",
      hideParamSyntax = true,
      description =
          "Ignore differences in escapes, whitespace, timestamps, pids, uuids, hex-ids or addresses.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--normalize-regex",
      paramLabel = "REGEX",
      description = "Treat all text that this matches as equal.")
  private List<Pattern> patterns = new ArrayList<>();

  @Override
  public String title() {
    return "Comparing";
  }

  /** Applies the options that were given. */
  public void applyTo(ReplayBuilder builder) {
    names.forEach(builder::normalize);
    patterns.forEach(builder::normalize);
  }
}
