package dev.ccontrol.replay.internal.scenario;

import dev.ccontrol.replay.internal.conversation.Settling;
import dev.ccontrol.replay.internal.session.SessionCore;
import dev.ccontrol.replay.internal.session.WaitKind;
import dev.ccontrol.replay.spi.LocalProcess;
import dev.ccontrol.replay.spi.LocalProcess.Activity;
import java.time.Duration;
import java.util.Optional;

/**
 * Waits until a program has answered its last input. A real program is asked what it is doing, so
 * that a quick answer costs no pause. Its tape notes the time that this took, for the replay.
 */
final class ScreenSettler {
  /**
   * The silence that counts as settled if the program is not known to be idle. It outlasts the 100
   * ms in which vim waits for more after Escape.
   */
  private static final Duration SILENCE = Duration.ofMillis(150);

  private static final Duration LIMIT_AT_START = Duration.ofSeconds(3);
  private static final Duration LIMIT_AFTER_INPUT = Duration.ofSeconds(1);

  /** How long a drawing may go on that began long after the last input. */
  private static final Duration REST_OF_DRAWING = Duration.ofMillis(50);

  private static final Duration POLL = Duration.ofMillis(1);

  private final RunningProgram program;
  private final SessionCore session;
  private long inputAt;
  private long limit = LIMIT_AT_START.toNanos();
  private boolean lookedSinceInput;
  private boolean busy;
  private long seenBytes;
  private long lastChangeAt;

  ScreenSettler(RunningProgram program) {
    this.program = program;
    this.session = program.session();
  }

  /** Notes that an input has just been sent. */
  void inputSent() {
    inputAt = program.clock().now();
    lastChangeAt = inputAt;
    limit = program.deadlineAfter(LIMIT_AFTER_INPUT);
    lookedSinceInput = false;
  }

  /** Returns whether the program has not yet been found done with its last input, or its start. */
  boolean busy() {
    return busy && !program.ended();
  }

  void await() {
    // A replay decides only when it is waited for whether an input is complete.
    program.watchUntil(program.clock().now(), WaitKind.OPTIONAL);
    boolean wasSettled = lookedSinceInput && !busy;
    long deadline =
        program.deadlineAfter(wasSettled ? REST_OF_DRAWING : SILENCE.plus(REST_OF_DRAWING));
    Optional<LocalProcess> process = session.process();
    boolean settled;
    if (process.isPresent()) {
      settled = awaitLive(process.get(), Math.max(limit, deadline));
    } else if (wasSettled) {
      program.awaitPause(deadline);
      settled = true;
    } else {
      settled = awaitAsRecorded(session.waits().settling(), deadline);
    }
    busy = !wasSettled && !settled;
    lookedSinceInput = true;
    session.waits().looked(!busy());
  }

  private boolean awaitAsRecorded(Settling recorded, long deadline) {
    Duration firstLook = recorded.firstLook();
    if (firstLook == null) {
      return program.awaitQuiet(session::outputBytes, SILENCE, Math.max(limit, deadline));
    }
    if (!lookedSinceInput) {
      program.watchUntil(inputAt + firstLook.toNanos(), WaitKind.OPTIONAL);
      return recorded.busyAfter() == null;
    }
    Duration settledAfter = recorded.settledAfter();
    long settledAt = settledAfter == null ? Long.MAX_VALUE : inputAt + settledAfter.toNanos();
    program.watchUntil(Math.min(settledAt, deadline), WaitKind.OPTIONAL);
    return settledAt <= deadline;
  }

  private boolean awaitLive(LocalProcess process, long deadline) {
    // The processes are read one after another, and one may wake another meanwhile. So it takes two
    // readings.
    int idleReadings = 0;
    while (!program.ended() && program.clock().now() < deadline) {
      Activity activity = process.activity(SILENCE);
      if (program.clock().holdsEvents() || session.outputBytes() != seenBytes) {
        program.clock().releaseAll();
        seenBytes = session.outputBytes();
        lastChangeAt = program.clock().now();
        idleReadings = 0;
      } else if (activity == Activity.IDLE) {
        if (++idleReadings == 2) {
          return true;
        }
      } else if (activity == Activity.UNKNOWN
          && program.clock().now() >= lastChangeAt + silence().toNanos()) {
        return true;
      } else {
        idleReadings = 0;
        program.awaitEvent(
            program.deadlineAfter(
                program.clock().now() - lastChangeAt < 10 * POLL.toNanos()
                    ? POLL
                    : POLL.multipliedBy(10)),
            WaitKind.OPTIONAL);
      }
      program.requireUsable();
    }
    return false;
  }

  /** A program that has drawn nothing yet is given longer. */
  private Duration silence() {
    return seenBytes == 0 ? LIMIT_AFTER_INPUT : SILENCE;
  }
}
