package dev.ccontrol.replay;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.runtime.ReplayRuntime;
import dev.ccontrol.replay.internal.scope.Scope;
import dev.ccontrol.replay.internal.scope.SuiteScopes;
import dev.ccontrol.replay.spi.SuiteMember;

/**
 * The tests of one run, each in a scope of its own. They are saved, each by its own outcome, when
 * the run's {@link Replay} is closed, and count in its failures and its summary. This serves
 * ccontrol's shims, and may change in any release. Thread-safe.
 */
public final class Suite {
  private final ReplayRuntime runtime;
  private final Replay whole;
  private final Scope run;
  private final SuiteScopes scopes;

  Suite(ReplayRuntime runtime, Replay whole, Scope run, SuiteScopes scopes) {
    this.runtime = runtime;
    this.whole = whole;
    this.run = run;
    this.scopes = scopes;
  }

  /** Opens the scope of a test or a fixture. One with the name of the run's scope gets that. */
  public Replay open(SuiteMember member) {
    if (member.name().equals(run.name())) {
      return whole;
    }
    Scope scope;
    try {
      scope = runtime.scopes().apply(member.name());
    } catch (ReplayException e) {
      // The test may expect its call to fail, so the run fails too.
      run.tapes().ifPresent(tapes -> tapes.failed(e));
      throw e;
    }
    scopes.add(member, scope);
    return new Replay(runtime, scope, run.adopt(scope));
  }

  /**
   * Returns whether the run's scope has tapes in format 1 that are not being overwritten. Those
   * were recorded with all tests in that scope, and with the runner's variables.
   */
  public boolean isRecordedAsOneScope() {
    return scopes.isRecordedAsOneScope();
  }

  /** Returns whether the scope with this name has tapes, and the run does not overwrite them. */
  public boolean replays(String scope) {
    return scopes.replays(scope);
  }
}
