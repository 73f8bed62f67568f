package dev.ccontrol.replay.bench;

import java.math.BigDecimal;
import java.math.MathContext;

/** The results as Markdown. */
final class ResultTable {
  private final StringBuilder text =
      new StringBuilder(
          "| Work | ccontrol | Beside | Ratio | Target | Met |\n|---|---|---|---|---|---|\n");

  /** Returns a figure with three significant digits and its unit. */
  static String figure(double value, String unit) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString() + unit;
  }

  /** Adds a figure that has no peer and no target. */
  void add(String work, String ours) {
    row(work, ours, "", "", "", "");
  }

  /** Adds a figure that should not pass a limit. */
  void atMost(String work, double ours, int limit, String unit) {
    row(work, figure(ours, unit), "", "", "at most " + limit + unit, verdict(ours <= limit));
  }

  /** Adds a figure beside a peer's, which is NaN if the peer is not installed. */
  void beside(String work, double ours, String peer, double theirs, String unit, Goal goal) {
    if (Double.isNaN(theirs)) {
      row(work, figure(ours, unit), peer + " is not installed", "", goal.text(), "");
    } else {
      compared(work, figure(ours, unit), peer + " " + figure(theirs, unit), ours / theirs, goal);
    }
  }

  /** Adds two figures that are worded already, and their ratio. */
  void compared(String work, String ours, String theirs, double ratio, Goal goal) {
    row(
        work,
        ours,
        theirs,
        figure(ratio, "x"),
        goal.text(),
        goal.equals(Goal.NONE) ? "" : verdict(goal.isMetBy(ratio)));
  }

  /** Adds work whose target is no figure, and that would have failed had it missed that. */
  void passed(String work, String ours, String target) {
    row(work, ours, "", "", target, verdict(true));
  }

  private static String verdict(boolean met) {
    return met ? "yes" : "**no**";
  }

  private void row(String... cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  @Override
  public String toString() {
    return text.toString();
  }

  /** The range in which the ratio of our figure to a peer's should lie. */
  record Goal(String text, double least, double most) {
    static final Goal NONE = new Goal("", 0, Double.POSITIVE_INFINITY);

    static Goal atMost(int ratio) {
      return new Goal("at most " + ratio + "x", 0, ratio);
    }

    static Goal atLeast(double ratio) {
      return new Goal("at least " + ratio + "x", ratio, Double.POSITIVE_INFINITY);
    }

    boolean isMetBy(double ratio) {
      return least <= ratio && ratio <= most;
    }
  }
}
