package dev.ccontrol.replay.match;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.plugin.Plugin;
import java.util.Map;

/** Accepts a tape that was recorded with other variables. */
@FunctionalInterface
public interface EnvMatcher extends Plugin {
  /** Compares the variables that are stored and matched. Called at launch. */
  MatchResult match(
      Map<String, String> recorded, Map<String, String> received, MatchingContext context);
}
