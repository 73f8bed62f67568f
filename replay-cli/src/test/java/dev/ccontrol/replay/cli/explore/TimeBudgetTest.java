package dev.ccontrol.replay.cli.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class TimeBudgetTest {
  private long seconds;
  private final TimeBudget budget =
      new TimeBudget(Duration.ofSeconds(20), () -> TimeUnit.SECONDS.toNanos(seconds));

  @Test
  void aLongRunEndsWhileThereIsStillTimeToRepeatIt() {
    seconds = 10;
    BooleanSupplier over = budget.endOfSearch();
    seconds = 14;
    assertThat(over.getAsBoolean()).isFalse();
    seconds = 15;
    assertThat(over.getAsBoolean()).isTrue();
  }

  @Test
  void theSearchLeavesTimeToShrink() {
    seconds = 17;
    assertThat(budget.endOfSearch().getAsBoolean()).isFalse();
    seconds = 18;
    assertThat(budget.endOfSearch().getAsBoolean()).isTrue();
    assertThat(budget.allows(Duration.ofSeconds(1))).isTrue();
    assertThat(budget.allows(Duration.ofSeconds(2))).isFalse();
  }
}
