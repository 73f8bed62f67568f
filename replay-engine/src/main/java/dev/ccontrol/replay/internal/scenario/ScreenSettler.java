package dev.ccontrol.replay.internal.scenario;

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
  private boolean settledSinceInput;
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
    settledSinceInput = false;
  }

  void await() {
    // A replay decides only when it is waited for whether an input is complete.
    program.watchUntil(program.clock().now(), WaitKind.OPTIONAL);
    Optional<LocalProcess> process = session.process();
    if (process.isPresent()) {
      awaitLive(process.get(), Math.max(limit, program.deadlineAfter(REST_OF_DRAWING)));
      session.waits().settled();
    } else if (settledSinceInput) {
      program.awaitPause(program.deadlineAfter(REST_OF_DRAWING));
    } else {
      session
          .waits()
          .settlingTime()
          .ifPresentOrElse(
              time -> program.watchUntil(inputAt + time.toNanos(), WaitKind.OPTIONAL),
              () -> program.awaitQuiet(session::outputBytes, SILENCE, limit));
    }
    settledSinceInput = true;
  }

  private void awaitLive(LocalProcess process, long deadline) {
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
          return;
        }
      } else if (activity == Activity.UNKNOWN
          && program.clock().now() >= lastChangeAt + silence().toNanos()) {
        return;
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
  }

  /** A program that has drawn nothing yet is given longer. */
  private Duration silence() {
    return seenBytes == 0 ? LIMIT_AFTER_INPUT : SILENCE;
  }
}
