package dev.ccontrol.replay.match;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.plugin.Plugin;

/** Accepts an exchange that was recorded at another prompt. */
@FunctionalInterface
public interface PromptMatcher extends Plugin {
  /** Compares two prompts without escapes. Called on the thread that sent the input. */
  MatchResult match(String recorded, String shown, MatchingContext context);
}
