package dev.ccontrol.replay.shim.internal.runner;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The variables that test runners set for their own use. They differ with the selection, the order
 * and the machine.
 */
public final class RunnerVariables {
  private static final Pattern ALWAYS =
      Pattern.compile(
          "PYTEST_(CURRENT_TEST|VERSION|XDIST_\\w+)|COV_CORE_\\w+|BATS_\\w+|NODE_TEST_\\w+|JEST_WORKER_ID"
              + "|VITEST(_\\w+)?|MOCHA_WORKER_ID");

  /**
   * What GNU parallel sets, through which bats runs its files under {@code --jobs}. This and the
   * next match {@code NAME=VALUE}, since a test may give some of the names a value of its own.
   */
  private static final Pattern OF_PARALLEL =
      Pattern.compile("(?s)PARALLEL_\\w+=.*|TMPDIR=/tmp|SSHPASS=");

  /** What {@code npm test} and {@code npx} set. */
  private static final Pattern OF_NPM =
      Pattern.compile("(?s)(npm_\\w+|INIT_CWD|NODE)=.*|COLOR=[01]|EDITOR=vi");

  private RunnerVariables() {}

  /** Returns those of the variables that a call's caller has set which are a runner's own. */
  public static Set<String> among(Map<String, String> set) {
    boolean parallel = set.containsKey("PARALLEL_SEQ");
    boolean npm = set.containsKey("npm_execpath");
    var own = new HashSet<String>();
    set.forEach(
        (name, value) -> {
          if (ALWAYS.matcher(name).matches()
              || (parallel && OF_PARALLEL.matcher(name + "=" + value).matches())
              || (npm && OF_NPM.matcher(name + "=" + value).matches())) {
            own.add(name);
          }
        });
    return own;
  }
}
