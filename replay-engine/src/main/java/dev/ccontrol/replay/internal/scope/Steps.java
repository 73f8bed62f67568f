package dev.ccontrol.replay.internal.scope;

import java.util.List;

/** Runs the steps of closing a scope, none of which may be left out. */
final class Steps {
  private Steps() {}

  /** Runs every step, whatever fails, and then throws the first failure. */
  static void runAll(List<Runnable> steps) {
    RuntimeException first = null;
    for (Runnable step : steps) {
      try {
        step.run();
      } catch (RuntimeException e) {
        if (first == null) {
          first = e;
        } else {
          first.addSuppressed(e);
        }
      }
    }
    if (first != null) {
      throw first;
    }
  }
}
