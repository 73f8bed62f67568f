package dev.ccontrol.replay.internal.scenario;

import dev.ccontrol.replay.internal.regex.LinearRegex;
import dev.ccontrol.replay.policy.Comparison;
import dev.ccontrol.replay.screen.Cursor;
import dev.ccontrol.replay.screen.Screen;
import java.util.List;

/** A policy's normalization rules, compiled. */
public final class NormalizationRules {
  private record Replacement(Comparison.Target target, LinearRegex regex, String text) {}

  private final List<Replacement> all;

  /** Throws {@code E_PROTOCOL} for a pattern that is not usable. */
  public NormalizationRules(List<Comparison.Rule> rules) {
    all =
        rules.stream()
            .map(
                rule ->
                    new Replacement(rule.target(), LinearRegex.of(rule.pattern()), rule.replace()))
            .toList();
  }

  String transcript(String text) {
    return apply(Comparison.Target.TRANSCRIPT, text);
  }

  public String line(String text) {
    return apply(Comparison.Target.SNAPSHOT_LINES, text);
  }

  List<String> lines(Screen screen) {
    return screen.lines().stream().map(this::line).toList();
  }

  /** Returns whether two screens count as the same. Colours are compared in the transcript. */
  public boolean same(Screen one, Screen other) {
    return one.size().equals(other.size())
        && one.alternateScreen() == other.alternateScreen()
        && sameCursor(one, other)
        && lines(one).equals(lines(other));
  }

  /**
   * A rule may hide a change in a line's length. The cursor then counts as unmoved if it is as far
   * from the end of the line as before.
   */
  boolean sameCursor(Screen one, Screen other) {
    Cursor a = one.cursor();
    Cursor b = other.cursor();
    if (a.equals(b) || a.row() != b.row() || a.visible() != b.visible()) {
      return a.equals(b);
    }
    return one.line(a.row()).length() - a.col() == other.line(b.row()).length() - b.col()
        && line(one.line(a.row())).equals(line(other.line(b.row())));
  }

  private String apply(Comparison.Target target, String text) {
    String result = text;
    for (Replacement each : all) {
      result = each.target() == target ? each.regex().replaceAll(result, each.text()) : result;
    }
    return result;
  }
}
