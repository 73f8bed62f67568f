package dev.ccontrol.replay.match;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.plugin.Plugin;

/** Accepts an exchange that was recorded with other input. */
@FunctionalInterface
public interface StdinMatcher extends Plugin {
  /**
   * Compares two lines without their ends or, on pipes, two blocks of text. Called on the thread
   * that sent the input, for each input that could come next, and only when none is equal.
   */
  MatchResult match(String recorded, String received, MatchingContext context);
}
