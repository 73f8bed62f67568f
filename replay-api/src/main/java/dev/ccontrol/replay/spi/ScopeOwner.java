package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.launch.Launch;
import java.util.Optional;

/**
 * Whoever opened a scope, such as a test framework. A miss asks it for advice in its user's terms.
 * Called on any thread.
 */
public interface ScopeOwner {
  /** Returns the last lines of a miss, which name the test and tell how to record only that. */
  String howToRecord();

  /** Returns a sentence on why a real program would not find what it needs, if that can be seen. */
  default Optional<String> whyNotLive(Launch launch) {
    return Optional.empty();
  }

  /** Returns the text of a miss without what the user cannot do, such as passing an option. */
  default String reword(String message) {
    return message;
  }

  /**
   * Returns whether a scope in the store is known to belong to a test that no longer exists. A miss
   * points out such a scope if its tapes would fit.
   *
   * @param scope its name or, if its tapes have been moved, its {@linkplain ScopeFolder folder}
   */
  default boolean isGone(String scope) {
    return false;
  }
}
