package dev.ccontrol.replay.internal.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.scenario.policy.BudgetErrors;
import dev.ccontrol.replay.internal.session.SessionClock;
import dev.ccontrol.replay.internal.session.WaitKind;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.ActionResult;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunResult;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A run whose actions come one at a time. Between them the clock is idle. */
final class DriverSession implements Driver {
  private static final Duration TIME_TO_END = Duration.ofMillis(50);

  /**
   * How long {@link #finish} waits for another thread's action, which a program that does not read
   * may block.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  private final ProgramRun run;
  private final ActionExecutor executor;
  private final RunningProgram program;
  private final ScreenSettler settler;
  private final Turns turns;
  private long stepsUsed;
  private boolean settled;
  private volatile boolean failed;
  private volatile @Nullable RunResult result;

  DriverSession(ProgramRun run, ProgramRun.Started parts) {
    this.run = run;
    this.program = parts.program();
    this.executor = parts.executor();
    this.settler = new ScreenSettler(program);
    this.turns = new Turns(program.session().queue()::changed);
    program.clock().idle();
  }

  @Override
  public UUID runId() {
    return run.runId();
  }

  @Override
  public boolean usable() {
    return result == null && !failed;
  }

  @Override
  public ActionResult perform(String requestId, Action action, Duration timeout) {
    settled = false;
    return step(
        requestId,
        action,
        timeout,
        () -> {
          long deadline = executor.perform(action, timeout, true);
          if (ActionExecutor.collectsOutput(action)) {
            program.watchUntil(deadline, WaitKind.OPTIONAL);
          }
        });
  }

  @Override
  public ActionResult performAndSettle(String requestId, Action action, Duration timeout) {
    turns.take();
    try {
      settled = true;
      return step(
          requestId,
          action,
          timeout,
          () -> {
            if (action instanceof Action.Wait wait) {
              awaitGivingWay(wait, timeout);
            } else {
              executor.perform(action, timeout, true);
            }
            if (ActionExecutor.isInput(action)) {
              settler.inputSent();
            }
            settler.await();
            if (program.ended()) {
              program.stop(); // The tape is saved now, since the caller may never finish the run.
            }
          });
    } finally {
      turns.end();
    }
  }

  private void awaitGivingWay(Action.Wait wait, Duration timeout) {
    long deadline = program.clock().now() + SessionClock.nanos(timeout);
    Duration[] left = {timeout};
    while (!program.awaitUnless(turns::isWanted, () -> executor.awaitJust(wait, left[0]))) {
      program.clock().idle();
      turns.giveWay();
      if (result != null) {
        throw new ReplayException(
            ErrorCode.E_PROCESS_EXIT, "the program was stopped during the wait");
      }
      program.clock().resume();
      left[0] = Duration.ofNanos(Math.max(0, deadline - program.clock().now()));
    }
  }

  @Override
  public Optional<ExitStatus> exit() {
    return Optional.ofNullable(program.session().exit());
  }

  private ActionResult step(String requestId, Action action, Duration timeout, Runnable work) {
    long startedAt = resume();
    long sequence = 0;
    RunError error = null;
    try {
      if (stepsUsed >= run.budgets().maxSteps()) {
        throw program.session().fail(BudgetErrors.overSteps(run.budgets()));
      }
      program.requireUsable();
      StepValidator.check(action);
      sequence = ++stepsUsed;
      program.watchUntil(program.clock().now(), WaitKind.OPTIONAL);
      work.run();
      run.awaitBaseline((int) sequence - 1);
    } catch (ReplayException e) {
      error = RunError.of(e);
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
    program.clock().resume();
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
    ReplayException fatal = program.failure();
    failed = fatal != null;
    var answer =
        new ActionResult(
            requestId,
            action,
            timeout,
            sequence,
            startedAt,
            program.millis(),
            observation,
            fatal != null ? RunError.of(fatal) : error,
            stepsUsed,
            program.session().outputBytes(),
            settled && settler.busy());
    run.tell(listener -> listener.acted(answer));
    program.clock().idle();
    return answer;
  }

  @Override
  public RunResult finish(@Nullable RunError reason) {
    turns.take(PATIENCE, program.session()::close);
    try {
      return finishOnce(reason);
    } finally {
      turns.end();
    }
  }

  private RunResult finishOnce(@Nullable RunError reason) {
    if (result == null) {
      program.clock().resume();
      RunError error = reason;
      try {
        if (!program.ended() && !settled) {
          program.watchUntil(program.deadlineAfter(TIME_TO_END), WaitKind.OPTIONAL);
          run.awaitBaseline(Integer.MAX_VALUE);
        }
      } catch (ReplayException e) {
        error = reason != null ? reason : RunError.of(e);
      }
      result =
          run.finish(error == null ? RunResult.Status.PASSED : RunResult.Status.ERRORED, error);
    }
    return result;
  }
}
