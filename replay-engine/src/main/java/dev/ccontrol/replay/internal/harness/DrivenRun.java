package dev.ccontrol.replay.internal.harness;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.harness.Program.Wait;
import dev.ccontrol.replay.internal.policy.RunFailure;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.ActionResult;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunResult;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A run whose actions come one at a time. */
final class DrivenRun implements Driver {
  private static final Duration TIME_TO_END = Duration.ofMillis(50);

  private final Run run;
  private final Program program;
  private long stepsUsed;
  private boolean usable = true;
  private @Nullable RunResult result;

  DrivenRun(Run run) {
    this.run = run;
    this.program = run.program();
    program.leave();
  }

  @Override
  public UUID runId() {
    return run.runId();
  }

  @Override
  public boolean usable() {
    return usable;
  }

  @Override
  public ActionResult perform(String requestId, Action action, Duration timeout) {
    long startedAt = resume();
    long sequence = 0;
    RunError error = null;
    try {
      if (stepsUsed >= run.budgets().maxSteps()) {
        throw program.witness().fail(RunFailure.overSteps(run.budgets()));
      }
      program.check();
      Checks.check(action);
      sequence = ++stepsUsed;
      program.readUntil(program.now(), Wait.JUST_WATCHING);
      long deadline = run.performer().perform(action, timeout, true);
      if (Performer.isInput(action) || action instanceof Action.Observe) {
        program.readUntil(deadline, Wait.JUST_WATCHING);
      }
      run.keepPace((int) sequence - 1);
    } catch (ReplayException e) {
      error = RunFailure.describe(e);
    }
    return answer(requestId, action, timeout, sequence, startedAt, error);
  }

  @Override
  public ActionResult reject(String requestId, RunError reason) {
    return answer(requestId, Action.observe(), Duration.ZERO, 0, resume(), reason);
  }

  private long resume() {
    if (result != null) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG, "the run is finished and takes no more actions");
    }
    program.attend();
    return program.millis();
  }

  private ActionResult answer(
      String requestId,
      Action action,
      Duration timeout,
      long sequence,
      long startedAt,
      @Nullable RunError error) {
    Observation observation = run.observe();
    ReplayException fatal = program.witness().failure();
    usable = fatal == null;
    var answer =
        new ActionResult(
            requestId,
            action,
            timeout,
            sequence,
            startedAt,
            program.millis(),
            observation,
            fatal != null ? RunFailure.describe(fatal) : error,
            stepsUsed,
            program.witness().bytes());
    run.listener().acted(answer);
    program.leave();
    return answer;
  }

  @Override
  public RunResult finish(@Nullable RunError reason) {
    if (result == null) {
      usable = false;
      program.attend();
      RunError error = reason;
      try {
        if (!program.ended()) {
          program.readUntil(program.after(TIME_TO_END), Wait.JUST_WATCHING);
          run.keepPace(Integer.MAX_VALUE);
        }
      } catch (ReplayException e) {
        error = reason != null ? reason : RunFailure.describe(e);
      }
      result =
          run.finish(error == null ? RunResult.Status.PASSED : RunResult.Status.ERRORED, error);
    }
    return result;
  }
}
