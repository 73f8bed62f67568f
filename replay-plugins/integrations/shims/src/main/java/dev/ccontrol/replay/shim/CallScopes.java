package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.Suite;
import dev.ccontrol.replay.shim.internal.runner.Presence;
import dev.ccontrol.replay.shim.internal.runner.RunningTest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the scope of each call, and opens it on first use: the one that {@code CCONTROL_SCOPE}
 * names, else that of the running test, else the run's. Thread-safe.
 */
final class CallScopes {
  private static final String VARIABLE = "CCONTROL_SCOPE";

  private final Replay run;
  private final @Nullable SuiteOptions options;
  private final Map<String, String> inherited;
  private final @Nullable TestRunners runners;
  private final Map<List<String>, Replay> opened = new ConcurrentHashMap<>();

  CallScopes(Replay run, ShimOptions shims, Path folder) {
    this.run = run;
    this.options = shims.suite();
    this.inherited = shims.environment();
    this.runners = options == null ? null : new TestRunners(options, inherited, folder);
  }

  /** Returns the scope of the whole run. The others close with it. */
  Replay run() {
    return run;
  }

  /**
   * Returns the scope of a process. All processes of one test get the same object.
   *
   * @param pid the id of the process, which still runs
   * @param variables its whole environment
   */
  Replay of(long pid, Map<String, String> variables) {
    String name = variables.getOrDefault(VARIABLE, "");
    if (!name.isBlank() && !name.equals(inherited.get(VARIABLE))) {
      return open(RunningTest.named(name));
    }
    if (runners == null || (options != null && !name.isBlank() && options.prefix().isEmpty())) {
      return run; // The inherited value is the name of the run's scope.
    }
    return runners
        .testOf(pid, variables)
        .filter(test -> !suite().isRecordedAsOneScope())
        .map(this::open)
        .orElse(run);
  }

  private Replay open(RunningTest test) {
    RunningTest former = test.former();
    RunningTest chosen =
        former != null && !suite().replays(test.name()) && suite().replays(former.name())
            ? former
            : test;
    return opened.computeIfAbsent(
        List.of(chosen.name(), chosen.execution()),
        key -> suite().open(new TestScope(chosen, run, options, this::presenceOf)));
  }

  private Suite suite() {
    return run.suite(scope -> presenceOf(scope).isLeftOut());
  }

  private Presence presenceOf(String scope) {
    Presence presence = runners == null ? Presence.UNKNOWN : runners.presenceOf(scope);
    // A runner knows its test only by the name that still has the secret.
    return presence == Presence.GONE && scope.contains("***") ? Presence.LEFT_OUT : presence;
  }

  /** Returns the variables to lay over the environment of a subprocess, besides its PATH. */
  Map<String, String> variablesFor(Map<String, String> environment) {
    return runners == null ? Map.of() : runners.variablesFor(environment);
  }

  /** Takes what {@link #variablesFor} added out of an environment. */
  void removeOurVariables(Map<String, String> environment) {
    if (runners != null) {
      runners.removeOurVariables(environment);
    }
  }

  /** Returns those of a caller's variables that are its test runner's, and so are not matched. */
  Set<String> runnersOwnAmong(Map<String, String> set) {
    Set<String> own = runners == null ? Set.of() : runners.ownAmong(set);
    return own.isEmpty() || suite().isRecordedAsOneScope() ? Set.of() : own;
  }

  /** Takes the runners' last reports. Call it when no call runs any more. */
  void end() {
    if (runners != null) {
      runners.end();
    }
  }
}
