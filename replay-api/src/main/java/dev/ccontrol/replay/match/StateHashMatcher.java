package dev.ccontrol.replay.match;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.plugin.Plugin;

/** Accepts an exchange that was recorded with another state hash. */
@FunctionalInterface
public interface StateHashMatcher extends Plugin {
  /**
   * Compares the stored hash with the state function's. Called on the thread that sent the input.
   */
  MatchResult match(String recorded, String current, MatchingContext context);
}
