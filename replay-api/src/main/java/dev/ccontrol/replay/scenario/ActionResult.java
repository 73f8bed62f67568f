package dev.ccontrol.replay.scenario;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How one request to a {@link Driver} went.
 *
 * @param requestId as the caller gave it
 * @param action what was asked for
 * @param timeout the time that it had
 * @param sequence the action's number, from 1; 0 if it was never started
 * @param startedAtMillis since the program started
 * @param endedAtMillis since the program started
 * @param observation the screen afterwards, also when the action failed
 * @param error null if the action worked
 * @param stepsUsed how many actions the run has started
 * @param outputBytesUsed how much the program has written
 * @param busy whether {@link Driver#performAndSettle} has not yet found the program done with its
 *     last input or its start, so that the screen may be unfinished
 */
public record ActionResult(
    String requestId,
    Action action,
    Duration timeout,
    long sequence,
    long startedAtMillis,
    long endedAtMillis,
    Observation observation,
    @Nullable RunError error,
    long stepsUsed,
    long outputBytesUsed,
    boolean busy) {}
