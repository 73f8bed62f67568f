package dev.ccontrol.replay.policy;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.time.Duration;

/**
 * The limits of one run. Going past one is {@code E_TIMEOUT} and ends the program.
 *
 * @param maxRuntime from the program's start
 * @param maxSteps a scenario's steps or a driver's requests
 * @param maxOutputBytes all that the program writes
 * @param maxSnapshotBytes one screen, as compact JSON
 * @param maxWait the longest that a wait action lasts; a longer timeout is cut to it
 */
public record Budgets(
    Duration maxRuntime,
    long maxSteps,
    long maxOutputBytes,
    long maxSnapshotBytes,
    Duration maxWait) {
  /** One minute, 10,000 steps, 8 MiB of output, 2 MiB a screen and 10 seconds a wait. */
  public static final Budgets DEFAULT =
      new Budgets(Duration.ofMinutes(1), 10_000, 8 << 20, 2 << 20, Duration.ofSeconds(10));

  /** Refuses a negative limit with {@code E_CLI_INVALID_ARG}. */
  public Budgets {
    if (maxRuntime.isNegative()
        || maxSteps < 0
        || maxOutputBytes < 0
        || maxSnapshotBytes < 0
        || maxWait.isNegative()) {
      throw new ReplayException(ErrorCode.E_CLI_INVALID_ARG, "a budget cannot be negative");
    }
  }

  /** Changes the limit on the whole run. */
  public Budgets withMaxRuntime(Duration limit) {
    return new Budgets(limit, maxSteps, maxOutputBytes, maxSnapshotBytes, maxWait);
  }

  /** Changes the limit on steps. */
  public Budgets withMaxSteps(long limit) {
    return new Budgets(maxRuntime, limit, maxOutputBytes, maxSnapshotBytes, maxWait);
  }

  /** Changes the limit on output. */
  public Budgets withMaxOutputBytes(long limit) {
    return new Budgets(maxRuntime, maxSteps, limit, maxSnapshotBytes, maxWait);
  }

  /** Changes the limit on one screen. */
  public Budgets withMaxSnapshotBytes(long limit) {
    return new Budgets(maxRuntime, maxSteps, maxOutputBytes, limit, maxWait);
  }

  /** Changes the limit on one wait. */
  public Budgets withMaxWait(Duration limit) {
    return new Budgets(maxRuntime, maxSteps, maxOutputBytes, maxSnapshotBytes, limit);
  }
}
