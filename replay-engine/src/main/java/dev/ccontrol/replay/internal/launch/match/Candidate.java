package dev.ccontrol.replay.internal.launch.match;

import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.storage.index.LaunchGroup;
import dev.ccontrol.replay.tape.TapeMeta;

/**
 * Tapes whose launch will do for a call.
 *
 * @param group the tapes
 * @param bindings the secrets that the launch has given values for
 * @param exactArgs whether the arguments matched without a wildcard or a loose rule
 */
public record Candidate(LaunchGroup group, Bindings bindings, boolean exactArgs)
    implements Comparable<Candidate> {
  /**
   * Best first, and the same on every machine: exact, untagged, earlier in its scope, our own, by
   * id.
   */
  @Override
  public int compareTo(Candidate other) {
    TapeMeta mine = group.meta();
    TapeMeta theirs = other.group.meta();
    int[] comparisons = {
      Boolean.compare(other.exactArgs, exactArgs),
      Boolean.compare(mine.tag() != null, theirs.tag() != null),
      mine.call() == 0 ? 0 : String.valueOf(mine.tag()).compareTo(String.valueOf(theirs.tag())),
      // Each launch counts its own calls, but under a loose rule several launches are alike.
      Integer.compare(mine.parallel() ? mine.call() : 1, theirs.parallel() ? theirs.call() : 1),
      Integer.compare(mine.step(), theirs.step()),
      Integer.compare(mine.call(), theirs.call()),
      mine.call() == 0
          ? 0
          : String.valueOf(mine.createdAt()).compareTo(String.valueOf(theirs.createdAt())),
      Boolean.compare(group.foreign(), other.group.foreign()),
    };
    for (int comparison : comparisons) {
      if (comparison != 0) {
        return comparison;
      }
    }
    return group.first().id().compareTo(other.group.first().id());
  }
}
