package dev.ccontrol.replay.decorate;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.plugin.Plugin;
import dev.ccontrol.replay.text.Bytes;

/** Changes an answer as it is replayed. To change what is stored, use a {@link TapeDecorator}. */
@FunctionalInterface
public interface OutputDecorator extends Plugin {
  /**
   * Returns the bytes to play. Called once for each exchange's whole stdout, and once more for its
   * stderr if it has any.
   */
  Bytes decorate(Bytes output, MatchingContext context);
}
