package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.shim.internal.runner.Bats;
import dev.ccontrol.replay.shim.internal.runner.Presence;
import dev.ccontrol.replay.shim.internal.runner.Pytest;
import dev.ccontrol.replay.shim.internal.runner.RunnerVariables;
import dev.ccontrol.replay.shim.internal.runner.RunningTest;
import dev.ccontrol.replay.spi.ScopeFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The test runners that a run may start, taken together. Names here have the suite's prefix.
 * Thread-safe.
 */
final class TestRunners {
  private static final String PYTHON_PATH = "PYTHONPATH";

  private final SuiteOptions options;
  private final Pytest pytest;
  private final Bats bats;

  /** Writes what the runners are to load into the shims' folder. */
  TestRunners(SuiteOptions options, Map<String, String> inherited, Path folder) {
    this.options = options;
    try {
      Path project = options.project().toRealPath();
      this.pytest = new Pytest(folder.resolve("pytest"), project, options.command(), inherited);
      this.bats = new Bats(folder.resolve("bats"), project, options.command(), inherited);
    } catch (IOException e) {
      throw new ReplayException(
          ErrorCode.E_IO, "cannot prepare for tests in " + folder + ": " + e, e);
    }
  }

  /** Returns the variables to lay over an environment, so that the runners report to us. */
  Map<String, String> variablesFor(Map<String, String> environment) {
    var added = new HashMap<String, String>();
    added.put(PYTHON_PATH, pytest.pathAfter(environment.get(PYTHON_PATH)));
    bats.startup().ifPresent(file -> added.put(Bats.STARTUP_VARIABLE, file));
    return added;
  }

  /** Takes what {@link #variablesFor} added out of an environment. */
  void removeOurVariables(Map<String, String> environment) {
    environment.computeIfPresent(PYTHON_PATH, (name, path) -> pytest.pathWithout(path));
    bats.startup().ifPresent(file -> environment.remove(Bats.STARTUP_VARIABLE, file));
  }

  /** Returns those of the variables that a caller has set which tell its tests apart. */
  Set<String> ownAmong(Map<String, String> set) {
    var own = new HashSet<>(RunnerVariables.among(set));
    options.scopeVariables().stream().filter(set::containsKey).forEach(own::add);
    return own;
  }

  /** Where one runner runs within a test of the other, the outer test counts. */
  Optional<RunningTest> testOf(long pid, Map<String, String> variables) {
    for (String variable : options.scopeVariables()) {
      String name = variables.getOrDefault(variable, "");
      if (!name.isBlank()) {
        return Optional.of(RunningTest.named(name).below(options.prefix()));
      }
    }
    Optional<RunningTest> ofBats = bats.testOf(variables);
    return pytest
        .testOf(pid, variables)
        .filter(found -> ofBats.isEmpty() || !found.batsRun().equals(variables.get(Bats.RUN)))
        .map(Pytest.Found::test)
        .or(() -> ofBats)
        .map(test -> test.below(options.prefix()));
  }

  Presence presenceOf(String scope) {
    String prefix = options.prefix();
    Optional<String> name =
        prefix.isEmpty()
            ? Optional.of(scope)
            : Stream.of(prefix + "/", ScopeFolder.of(prefix).plain() + "/")
                .filter(scope::startsWith)
                .findFirst()
                .map(start -> scope.substring(start.length()));
    Presence presence = name.map(bats::presenceOf).orElse(Presence.UNKNOWN);
    return presence == Presence.UNKNOWN ? name.map(pytest::presenceOf).orElse(presence) : presence;
  }

  /** Reads what the runners have reported, before the shims' folder is removed. */
  void end() {
    pytest.end();
    bats.end();
  }
}
