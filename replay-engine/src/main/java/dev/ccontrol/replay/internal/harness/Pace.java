package dev.ccontrol.replay.internal.harness;

import dev.ccontrol.replay.internal.baseline.Milestones;
import dev.ccontrol.replay.internal.harness.Program.Wait;
import java.time.Duration;

/**
 * Holds a run back after each step until it has caught up with its baseline, so that a busy machine
 * sees the same screens.
 */
final class Pace {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Milestones milestones;

  /** A program that has once fallen short has changed, and is not waited for again. */
  private boolean lost;

  Pace(Milestones milestones) {
    this.milestones = milestones;
  }

  void keep(Program program, int step, Duration maxWait) {
    long deadline = program.after(maxWait.compareTo(PATIENCE) < 0 ? maxWait : PATIENCE);
    while (!lost
        && !program.ended()
        && !milestones.reached(step, program.witness().bytes(), program::screen)) {
      lost = !program.read(deadline, Wait.JUST_WATCHING);
    }
  }
}
