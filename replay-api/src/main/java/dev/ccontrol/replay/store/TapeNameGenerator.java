package dev.ccontrol.replay.store;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.plugin.Plugin;
import dev.ccontrol.replay.tape.Tape;

/** Chooses where a new tape is stored. */
@FunctionalInterface
public interface TapeNameGenerator extends Plugin {
  /**
   * Returns a relative path without extension; in a scope it goes below the scope's folder. Called
   * once for each new tape, after secrets are masked, on any thread. A path that leaves the store
   * is refused, and one that is taken gets a number.
   *
   * @param identity hex digits that are equal for tapes of the same launch, kind, tag, scope, call
   *     and inputs
   */
  String name(Tape tape, String identity, MatchingContext context);
}
