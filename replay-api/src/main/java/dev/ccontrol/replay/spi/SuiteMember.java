package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.launch.Launch;
import java.util.Optional;

/**
 * One execution of a test, or of a fixture that tests share, within the run of a suite. Several may
 * have one name, as when each worker sets up a fixture. Called on any thread.
 */
public interface SuiteMember extends ScopeOwner {
  /** How a member ended, as far as its runner tells. */
  enum Outcome {
    /** It passed. */
    PASSED,
    /** It was skipped, perhaps after some of its calls. */
    SKIPPED,
    /** It failed or never ended. */
    FAILED,
    /** The runner does not tell, so the outcome of the whole run counts. */
    UNKNOWN
  }

  /** Returns the name of its scope. */
  String name();

  /**
   * For a fixture, returns what the names of the tests that may use it begin with. Empty for a
   * test.
   */
  Optional<String> sharedBy();

  /** Returns how it ended. This is asked when the run is over. */
  Outcome outcome();

  /** Returns whether a stored scope that did not run is known to be a fixture's, not a test's. */
  default boolean isSetUp(String scope) {
    return false;
  }

  /** Returns whether its tapes are to be overwritten, whatever the record mode. */
  boolean recordsAgain();

  /**
   * Returns a sentence on why a real program would not find what it needs, if that can be seen.
   * This is asked before a call goes live after the calls of a fixture were only replayed.
   */
  @Override
  Optional<String> whyNotLive(Launch launch);
}
