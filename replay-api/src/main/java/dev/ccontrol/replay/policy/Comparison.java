package dev.ccontrol.replay.policy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run is compared with its baseline: a policy file's {@code replay} section.
 *
 * @param strict whether neither filters nor rules apply
 * @param filters what is left out of the comparison, or null for all that can be
 * @param rules replacements made on both sides, in order, or null if none are given
 */
public record Comparison(
    boolean strict, @Nullable List<Filter> filters, @Nullable List<Rule> rules) {
  /** Every filter and no rules. */
  public static final Comparison DEFAULT = new Comparison(false, null, null);

  /** Copies the lists. */
  public Comparison {
    filters = filters == null ? null : List.copyOf(filters);
    rules = rules == null ? null : List.copyOf(rules);
  }

  /** Something that differs between two runs of an unchanged program. */
  public enum Filter {
    /** The id of each screen. */
    SNAPSHOT_ID,
    /** The id of the run. */
    RUN_ID,
    /** When the run started and ended. */
    RUN_TIMESTAMPS,
    /** When each step started and ended. */
    STEP_TIMESTAMPS,
    /** When each observation was made. */
    OBSERVATION_TIMESTAMP,
    /** The id of the session. */
    SESSION_ID,
    /** The events of each observation. */
    EVENTS
  }

  /** The text that a rule rewrites. */
  public enum Target {
    /** The program's output. */
    TRANSCRIPT,
    /** Each line of each screen. */
    SNAPSHOT_LINES
  }

  /**
   * Replaces every match of a pattern.
   *
   * @param target what is rewritten
   * @param pattern a regular expression as in scenarios
   * @param replace the replacement, in which {@code $1}, {@code $name} and {@code $$} are expanded
   */
  public record Rule(Target target, String pattern, String replace) {}
}
