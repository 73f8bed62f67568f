package dev.ccontrol.replay.junit;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.error.TapeMissException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Sees to it that a test's first miss is shown once, however often it was thrown and wrapped.
 * Thread-safe.
 */
final class FailureReport {
  private final TestAdvice advice;
  private final List<String> shown = new CopyOnWriteArrayList<>();

  FailureReport(TestAdvice advice) {
    this.advice = advice;
  }

  /**
   * Returns what to report for an exception from the test's code. If a miss caused it, that is the
   * miss alone: the exceptions around it would each repeat its message.
   */
  Throwable explain(Throwable thrown) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable each = thrown; each != null && seen.add(each); each = each.getCause()) {
      shown.add(String.valueOf(each.getMessage()));
      if (each instanceof TapeMissException miss) {
        return advised(miss);
      }
    }
    return thrown;
  }

  /** A miss that no record mode could have turned into a recording has had no advice yet. */
  private TapeMissException advised(TapeMissException miss) {
    if (miss.detail().contains(advice.howToRecord())) {
      return miss;
    }
    var advised =
        new TapeMissException(
            miss.kind(),
            miss.nearestTape().orElse(null),
            miss.headline(),
            advice.reword(miss.detail() + "\n" + advice.howToRecord()));
    advised.setStackTrace(miss.getStackTrace());
    return advised;
  }

  /** Returns an error for the first of the scope's failures, unless the test's own has shown it. */
  Optional<AssertionError> unreported(List<ReplayException> failures) {
    if (failures.isEmpty()
        || shown.stream().anyMatch(text -> text.contains(failures.get(0).detail()))) {
      return Optional.empty();
    }
    Throwable failure = explain(failures.get(0));
    var error =
        new AssertionError("the code under test caught this failure: " + failure.getMessage());
    error.setStackTrace(failure.getStackTrace());
    return Optional.of(error);
  }
}
