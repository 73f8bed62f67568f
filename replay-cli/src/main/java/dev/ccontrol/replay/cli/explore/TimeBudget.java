package dev.ccontrol.replay.cli.explore;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** The time that a fuzz run may take, divided between searching, shrinking and confirming. */
final class TimeBudget {
  private static final Duration MAX_KEPT_FOR_SHRINKING = Duration.ofSeconds(5);
  private static final Duration TIME_TO_SAVE = Duration.ofMillis(500);

  private final Duration total;
  private final LongSupplier nanoTime;
  private final long startedAt;

  TimeBudget(Duration total, LongSupplier nanoTime) {
    this.total = total;
    this.nanoTime = nanoTime;
    this.startedAt = nanoTime.getAsLong();
  }

  Duration elapsed() {
    return Duration.ofNanos(nanoTime.getAsLong() - startedAt);
  }

  /** Returns whether a run of this length can still be made, and its tape saved. */
  boolean allows(Duration run) {
    return elapsed().plus(run).plus(TIME_TO_SAVE).compareTo(total) <= 0;
  }

  /**
   * Returns the test that ends a search run which begins now. It holds once a fault could no longer
   * be confirmed by repeating the run, or the time that is kept for shrinking has begun.
   */
  BooleanSupplier endOfSearch() {
    Duration began = elapsed();
    Duration kept = Collections.min(List.of(total.dividedBy(10), MAX_KEPT_FOR_SHRINKING));
    return () -> !allows(elapsed().minus(began)) || !allows(kept);
  }
}
