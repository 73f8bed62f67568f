package dev.ccontrol.replay.cli.explore;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** The time that a fuzz run may take, divided between searching, shrinking and confirming. */
final class TimeBudget {
  private static final Duration MAX_KEPT_FOR_SHRINKING = Duration.ofSeconds(5);
  private static final Duration TIME_TO_SAVE = Duration.ofMillis(500);

  private final long startedAt = System.nanoTime();
  private final Duration total;

  TimeBudget(Duration total) {
    this.total = total;
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startedAt);
  }

  /** Returns whether the time that is left must be kept for a fault that has just been found. */
  boolean endsSearch() {
    return hasLessThan(Collections.min(List.of(total.dividedBy(8), MAX_KEPT_FOR_SHRINKING)));
  }

  /** Returns whether the time that is left is needed to confirm a finding and save it. */
  boolean endsShrinking(Duration toConfirm) {
    return hasLessThan(toConfirm.plus(TIME_TO_SAVE));
  }

  private boolean hasLessThan(Duration time) {
    return total.minus(elapsed()).compareTo(time) < 0;
  }
}
