package dev.ccontrol.replay.match;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.plugin.Plugin;
import java.util.List;

/** Accepts a tape of the same program that was recorded with other arguments. */
@FunctionalInterface
public interface CommandMatcher extends Plugin {
  /** Compares two command lines, each starting with the program's file name. Called at launch. */
  MatchResult match(List<String> recorded, List<String> received, MatchingContext context);
}
