package dev.ccontrol.replay.mode;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;

/**
 * How long a replayed answer takes.
 *
 * @param minMillis the shortest delay before an exchange's output
 * @param maxMillis the longest; a delay is drawn from the range with the session's seed
 * @param recorded whether each chunk waits as long as it did when recorded, instead
 */
public record Latency(long minMillis, long maxMillis, boolean recorded) {
  /** Answer at once. */
  public static final Latency NONE = new Latency(0, 0, false);

  /** Answer at the recorded pace. */
  public static final Latency RECORDED = new Latency(0, 0, true);

  private static final long A_DAY = 86_400_000;

  /** Refuses a range that is negative, reversed or over a day, with {@code E_CLI_INVALID_ARG}. */
  public Latency {
    if (minMillis < 0 || maxMillis < minMillis || maxMillis > A_DAY) {
      throw invalid(
          minMillis == maxMillis ? Long.toString(minMillis) : minMillis + "," + maxMillis);
    }
  }

  /** A fixed delay before each answer. */
  public static Latency ofMillis(long millis) {
    return new Latency(millis, millis, false);
  }

  /** A delay from this range, both ends included, before each answer. */
  public static Latency between(long minMillis, long maxMillis) {
    return new Latency(minMillis, maxMillis, false);
  }

  /**
   * Reads {@code N}, {@code MIN,MAX} or {@code recorded}; anything else is {@code
   * E_CLI_INVALID_ARG}.
   */
  public static Latency parse(String text) {
    if (text.strip().equalsIgnoreCase("recorded")) {
      return RECORDED;
    }
    int comma = text.indexOf(',');
    try {
      return between(
          Long.parseLong((comma < 0 ? text : text.substring(0, comma)).strip()),
          Long.parseLong(text.substring(comma + 1).strip()));
    } catch (NumberFormatException e) {
      throw invalid(text);
    }
  }

  private static ReplayException invalid(String text) {
    return new ReplayException(
        ErrorCode.E_CLI_INVALID_ARG,
        "'"
            + text
            + "' is not a latency; use N or MIN,MAX in whole milliseconds up to a day, or 'recorded'");
  }

  /** Returns whether there is no delay. */
  public boolean isNone() {
    return !recorded && maxMillis == 0;
  }

  /** Returns the form that {@link #parse} reads. */
  @Override
  public String toString() {
    return recorded
        ? "recorded"
        : minMillis == maxMillis ? Long.toString(minMillis) : minMillis + "," + maxMillis;
  }
}
