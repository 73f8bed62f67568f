package dev.ccontrol.replay.decorate;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.plugin.Plugin;
import dev.ccontrol.replay.tape.Tape;

/** Changes a recording before it is saved. */
@FunctionalInterface
public interface TapeDecorator extends Plugin {
  /**
   * Returns the tape to save. Called before secrets are masked, so what it adds is masked too. A
   * long session calls it for its partial tapes as well.
   */
  Tape decorate(Tape tape, MatchingContext context);
}
