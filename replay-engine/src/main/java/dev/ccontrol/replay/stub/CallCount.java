package dev.ccontrol.replay.stub;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;

/**
 * How many calls a verification accepts.
 *
 * @param min the fewest
 * @param max the most; {@link Integer#MAX_VALUE} for no limit
 */
public record CallCount(int min, int max) {
  /** Refuses a negative or empty range with {@code E_CLI_INVALID_ARG}. */
  public CallCount {
    if (min < 0 || max < min) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "a number of calls cannot be from " + min + " to " + max + "; give 0 or more");
    }
  }

  /** Accepts this many calls. */
  public static CallCount exactly(int count) {
    return new CallCount(count, count);
  }

  /** Accepts this many calls, or more. */
  public static CallCount atLeast(int count) {
    return new CallCount(count, Integer.MAX_VALUE);
  }

  /** Accepts this many calls, or fewer. */
  public static CallCount atMost(int count) {
    return new CallCount(0, count);
  }

  /** Returns words such as {@code at least 2 calls}. */
  @Override
  public String toString() {
    if (max == Integer.MAX_VALUE) {
      return "at least " + calls(min);
    } else if (min == max) {
      return max == 0 ? "no call" : "exactly " + calls(max);
    }
    return (min == 0 ? "at most " : min + " to ") + calls(max);
  }

  private static String calls(int count) {
    return count + (count == 1 ? " call" : " calls");
  }
}
