package dev.ccontrol.replay.match;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.plugin.Plugin;

/** Accepts a tape that was recorded in another folder. */
@FunctionalInterface
public interface CwdMatcher extends Plugin {
  /** Compares two folders in the form that tapes store. Called at launch. */
  MatchResult match(String recorded, String received, MatchingContext context);
}
