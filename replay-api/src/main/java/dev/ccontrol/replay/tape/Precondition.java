package dev.ccontrol.replay.tape;

import org.jspecify.annotations.Nullable;

/**
 * What held just before an input was sent.
 *
 * @param prompt the last line shown, without escapes
 * @param promptRegex a pattern that must be found in the last line shown, in place of {@code
 *     prompt}
 * @param stateHash what the caller's state function returned
 */
public record Precondition(
    @Nullable String prompt, @Nullable String promptRegex, @Nullable String stateHash) {
  /** Nothing is required. */
  public static final Precondition NONE = new Precondition(null, null, null);

  /** Only a prompt. */
  public static Precondition prompt(String prompt) {
    return new Precondition(prompt, null, null);
  }
}
