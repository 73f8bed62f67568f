package dev.ccontrol.replay.decorate;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.plugin.Plugin;

/** Changes a line of input as it is stored and matched. The real program gets the caller's own. */
@FunctionalInterface
public interface InputDecorator extends Plugin {
  /** Returns the line to store or look up. Called with each whole line, without its end. */
  String decorate(String line, MatchingContext context);
}
