package dev.ccontrol.replay.junit;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Follows the tests of a parallel run, also those without {@link UseTapes}, so that their programs
 * never end up on the tapes of a test beside them. JUnit finds it by itself; it is not for users.
 */
public final class ParallelRunListener implements TestExecutionListener {
  private final Map<String, Runnable> bindings = new ConcurrentHashMap<>();
  private volatile boolean parallel;

  /** Called by JUnit's service loader. */
  public ParallelRunListener() {}

  @Override
  public void testPlanExecutionStarted(TestPlan plan) {
    parallel =
        plan.getConfigurationParameters()
            .getBoolean("junit.jupiter.execution.parallel.enabled")
            .orElse(false);
  }

  @Override
  public void dynamicTestRegistered(TestIdentifier node) {
    if (parallel) {
      node.getParentId()
          .ifPresent(
              parent -> CaseNames.announce(parent, node.getUniqueId(), node.getDisplayName()));
    }
  }

  @Override
  public void executionStarted(TestIdentifier node) {
    if (parallel
        && node.getParentId().isPresent()
        && node.getUniqueId().contains("[engine:junit-jupiter]")) {
      String name =
          node.getSource().orElse(null) instanceof MethodSource method
              ? method.getClassName() + "#" + method.getMethodName()
              : node.getDisplayName();
      bindings.put(
          node.getUniqueId(),
          RunningNodes.begin(node.getUniqueId(), name, node.getParentId().stream()).bindThread());
    }
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    Runnable release = bindings.remove(node.getUniqueId());
    if (release != null) {
      release.run();
      RunningNodes.end(node.getUniqueId());
      CaseNames.forget(node.getUniqueId());
    }
  }
}
