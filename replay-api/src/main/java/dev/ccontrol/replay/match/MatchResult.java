package dev.ccontrol.replay.match;

/**
 * A matcher's answer.
 *
 * @param matches whether the recording will do
 * @param reason why not, for the message of a miss; empty for a match
 */
public record MatchResult(boolean matches, String reason) {
  private static final MatchResult MATCH = new MatchResult(true, "");

  /** The recording will do. */
  public static MatchResult match() {
    return MATCH;
  }

  /** The recording will not do, for this reason. */
  public static MatchResult mismatch(String reason) {
    return new MatchResult(false, reason);
  }

  /** A match if the condition holds, else a mismatch with this reason. */
  public static MatchResult of(boolean matches, String reasonIfNot) {
    return matches ? MATCH : mismatch(reasonIfNot);
  }
}
