package dev.ccontrol.replay.internal.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.session.SessionClock;
import dev.ccontrol.replay.internal.session.WaitKind;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.StepResult;
import dev.ccontrol.replay.scenario.StepResult.Status;
import dev.ccontrol.replay.scenario.StepResult.Verdict;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes a scenario's steps. A step normally ends as soon as its assertions hold. Scenarios also use
 * a timeout as a sleep, however, so a step lasts for its whole timeout where ending early could
 * change an outcome; see "When a step ends" in docs/scenarios.md.
 */
final class StepRunner {
  /** The longest wait for a first answer, or for a pause, before the assertions are checked. */
  private static final Duration MAX_SETTLING = Duration.ofMillis(500);

  private final ProgramRun run;
  private final ActionExecutor executor;
  private final AssertionEvaluator evaluator;
  private final StepSnapshots snapshots;
  private final RunningProgram program;
  private final List<Step> steps;
  private int lastInput = -1;

  /** The time that the previous step did not use, and that the present step may. */
  private long leftOver;

  StepRunner(ProgramRun run, ProgramRun.Started parts, List<Step> steps) {
    this.run = run;
    this.program = parts.program();
    this.executor = parts.executor();
    this.evaluator = parts.evaluator();
    this.snapshots = parts.snapshots();
    this.steps = steps;
    for (int i = 0; i < steps.size(); i++) {
      lastInput = ActionExecutor.isInput(steps.get(i).action()) ? i : lastInput;
    }
  }

  /** Adds each step's result as it comes, and returns the error of the first that did not pass. */
  @Nullable RunError takeAll(List<StepResult> results) {
    RunError error = null;
    for (int i = 0; i < steps.size(); i++) {
      long now = program.millis();
      StepResult result =
          error == null
              ? take(i)
              : new StepResult(steps.get(i), Status.SKIPPED, 0, now, now, List.of(), null);
      results.add(result);
      run.tell(listener -> listener.stepEnded(result));
      error = error == null ? result.error() : error;
    }
    return error;
  }

  private StepResult take(int index) {
    Step step = steps.get(index);
    run.tell(listener -> listener.stepStarted(step));
    long startedAt = program.millis();
    for (int attempt = 1; ; attempt++) {
      List<Verdict> verdicts = List.of();
      RunError error = null;
      try {
        verdicts = attempt(index, attempt);
        if (hold(verdicts)) {
          snapshots.passed();
          run.awaitBaseline(index);
        }
      } catch (ReplayException e) {
        error = RunError.of(e);
      }
      run.observe();
      ReplayException fatal = program.failure();
      error = fatal != null ? RunError.of(fatal) : error;
      Status status =
          error != null ? Status.ERRORED : hold(verdicts) ? Status.PASSED : Status.FAILED;
      if (status == Status.PASSED
          || attempt > step.retries()
          || fatal != null
          || program.ended()
          || Thread.currentThread().isInterrupted()) {
        error =
            error != null
                ? inStep(step, error)
                : status == Status.FAILED ? failure(step, verdicts) : null;
        return new StepResult(step, status, attempt, startedAt, program.millis(), verdicts, error);
      }
      program.clock().resume(); // Even attempts that never wait must use up the runtime.
    }
  }

  private List<Verdict> attempt(int index, int attempt) {
    Step step = steps.get(index);
    Step next = index + 1 < steps.size() ? steps.get(index + 1) : null;
    Action action = attempt > 1 && entersText(step.action()) ? Action.observe() : step.action();
    boolean sleeps = lastsWholeTimeout(step, next);
    long extra = sleeps || action instanceof Action.Terminate ? 0 : leftOver;
    leftOver = 0;
    Duration timeout = Duration.ofNanos(SessionClock.nanos(step.timeout()) + extra);
    if (ActionExecutor.needsRequest(action)) {
      // The step's own timeout is often short, and a program may be slow to start or to draw.
      executor.awaitRequest(action, Action.WAIT_TIMEOUT);
    }
    long deadline = executor.perform(action, timeout, index > lastInput);
    boolean collects = ActionExecutor.collectsOutput(action);
    if (sleeps) {
      program.watchUntil(deadline, WaitKind.OPTIONAL);
    } else if (collects || action instanceof Action.Terminate) {
      if (!(action instanceof Action.Observe)) {
        program.awaitEvent(settlingDeadline(deadline), WaitKind.OPTIONAL);
      }
      program.awaitPause(settlingDeadline(deadline));
    }
    BooleanSupplier ready =
        () ->
            step.assertions().stream()
                .allMatch(each -> snapshots.mayTake(each) || evaluator.holds(each));
    while (!ready.getAsBoolean() && program.awaitEvent(deadline, WaitKind.REQUIRED)) {
      program.awaitPause(settlingDeadline(deadline));
    }
    snapshots.take(step, deadline, ready);
    List<Verdict> verdicts = evaluate(step);
    if (collects
        && next != null
        && (step.assertions().isEmpty() || next.action() instanceof Action.Observe)) {
      leftOver = Math.max(0, deadline - program.clock().now());
    }
    return verdicts;
  }

  private static boolean lastsWholeTimeout(Step step, @Nullable Step next) {
    boolean bare = step.assertions().isEmpty();
    if (assertsAbsence(step) || (bare && step.action() instanceof Action.Observe)) {
      return true;
    }
    if (next == null || !ActionExecutor.collectsOutput(step.action())) {
      return false;
    }
    return (bare && next.action() instanceof Action.Terminate)
        || (assertsAbsence(next) && (bare || next.action() instanceof Action.Observe));
  }

  private static boolean entersText(Action action) {
    return action instanceof Action.Text || action instanceof Action.Paste;
  }

  private static boolean assertsAbsence(Step step) {
    return step.assertions().stream().anyMatch(Assertion::ofAbsence);
  }

  private long settlingDeadline(long deadline) {
    return Math.min(deadline, program.deadlineAfter(MAX_SETTLING));
  }

  private List<Verdict> evaluate(Step step) {
    return step.assertions().stream().map(evaluator::evaluate).toList();
  }

  private static boolean hold(List<Verdict> verdicts) {
    return verdicts.stream().allMatch(Verdict::passed);
  }

  private RunError failure(Step step, List<Verdict> verdicts) {
    String reasons =
        verdicts.stream()
            .map(Verdict::message)
            .filter(Objects::nonNull)
            .collect(Collectors.joining("; "));
    boolean showsScreen =
        verdicts.stream()
            .anyMatch(
                each -> !each.passed() && each.assertion() instanceof Assertion.ScreenSnapshot);
    return new RunError(
        ErrorCode.E_ASSERTION_FAILED,
        named(step) + reasons + (showsScreen ? "" : evaluator.showScreen()),
        Map.of("step_id", step.id(), "step_name", step.name()));
  }

  /**
   * Adds the step to an error. A wait's context moves into {@code details}; a budget's limit stays
   * at the top level.
   */
  private RunError inStep(Step step, RunError error) {
    var context =
        new HashMap<String, Object>(
            Map.of(
                "step_id",
                step.id(),
                "step_name",
                step.name(),
                "action_type",
                step.action().type(),
                "timeout_ms",
                TimeUnit.MILLISECONDS.convert(step.timeout())));
    if (error.context().containsKey("condition")) {
      context.put("details", error.context());
    } else {
      context.putAll(error.context());
    }
    return new RunError(
        error.code(),
        named(step)
            + error.message()
            + (error.code() == ErrorCode.E_TAPE_MISS ? snapshots.differences() : ""),
        context);
  }

  private String named(Step step) {
    return "step " + evaluator.quote(step.name()) + ": ";
  }
}
