package dev.ccontrol.replay.internal.harness;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.harness.Program.Wait;
import dev.ccontrol.replay.internal.policy.RunFailure;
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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes a scenario's steps. A step ends as early as is safe: scenarios also use a timeout as a
 * sleep, so a step keeps its whole time where what follows could not tell that it ended too soon.
 */
final class StepRunner {
  /**
   * How long a first answer, or a pause in the output, is waited for before the screen is judged.
   */
  private static final Duration PATIENCE = Duration.ofMillis(500);

  private final Run run;
  private final Program program;
  private final List<Step> steps;
  private int lastInput = -1;

  /** What the step before left of its time, if the present one may need it. */
  private long lent;

  StepRunner(Run run, List<Step> steps) {
    this.run = run;
    this.program = run.program();
    this.steps = steps;
    for (int i = 0; i < steps.size(); i++) {
      lastInput = Performer.isInput(steps.get(i).action()) ? i : lastInput;
    }
  }

  /** Adds each step's result as it comes, and returns the error of the first that did not pass. */
  @Nullable RunError takeAll(List<StepResult> results) {
    RunError error = null;
    for (int i = 0; i < steps.size(); i++) {
      StepResult result =
          error == null
              ? take(i)
              : new StepResult(
                  steps.get(i),
                  Status.SKIPPED,
                  0,
                  program.millis(),
                  program.millis(),
                  List.of(),
                  null);
      results.add(result);
      run.listener().stepEnded(result);
      error = error == null ? result.error() : error;
    }
    return error;
  }

  private StepResult take(int index) {
    Step step = steps.get(index);
    run.listener().stepStarted(step);
    long startedAt = program.millis();
    for (int attempt = 1; ; attempt++) {
      List<Verdict> verdicts = List.of();
      RunError error = null;
      try {
        verdicts = attempt(index, attempt);
        if (hold(verdicts)) {
          run.keepPace(index);
        }
      } catch (ReplayException e) {
        error = RunFailure.describe(e);
      }
      run.observe();
      ReplayException fatal = program.witness().failure();
      error = fatal != null ? RunFailure.describe(fatal) : error;
      Status status =
          error != null ? Status.ERRORED : hold(verdicts) ? Status.PASSED : Status.FAILED;
      if (status == Status.PASSED || attempt > step.retries() || fatal != null || program.ended()) {
        error =
            error != null
                ? inStep(step, error)
                : status == Status.FAILED ? failure(step, verdicts) : null;
        return new StepResult(step, status, attempt, startedAt, program.millis(), verdicts, error);
      }
      program.attend(); // Attempts without a timeout use up the runtime too.
    }
  }

  private List<Verdict> attempt(int index, int attempt) {
    Step step = steps.get(index);
    Step next = index + 1 < steps.size() ? steps.get(index + 1) : null;
    Action action =
        attempt > 1 && step.action() instanceof Action.Text ? Action.observe() : step.action();
    boolean sleeps = keepsItsTime(step, next);
    long extra = sleeps || action instanceof Action.Terminate ? 0 : lent;
    lent = 0;
    long deadline =
        run.performer()
            .perform(
                action,
                Duration.ofNanos(
                    Timeline.span(Duration.ofNanos(Timeline.span(step.timeout()) + extra))),
                index > lastInput);
    boolean collects = collects(action);
    if (sleeps) {
      program.readUntil(deadline, Wait.JUST_WATCHING);
    } else if (collects || action instanceof Action.Terminate) {
      if (!(action instanceof Action.Observe)) {
        program.read(soon(deadline), Wait.JUST_WATCHING);
      }
      program.settle(soon(deadline));
    }
    List<Verdict> verdicts = judge(step);
    while (!hold(verdicts) && program.read(deadline, Wait.FOR_AN_ANSWER)) {
      program.settle(soon(deadline));
      verdicts = judge(step);
    }
    if (collects
        && next != null
        && (step.assertions().isEmpty() || next.action() instanceof Action.Observe)) {
      lent = Math.max(0, deadline - program.now());
    }
    return verdicts;
  }

  private static boolean collects(Action action) {
    return Performer.isInput(action) || action instanceof Action.Observe;
  }

  private static boolean keepsItsTime(Step step, @Nullable Step next) {
    boolean bare = step.assertions().isEmpty();
    if (assertsAbsence(step) || (bare && step.action() instanceof Action.Observe)) {
      return true;
    }
    if (next == null || !collects(step.action())) {
      return false;
    }
    return (bare && next.action() instanceof Action.Terminate)
        || (assertsAbsence(next) && (bare || next.action() instanceof Action.Observe));
  }

  private static boolean assertsAbsence(Step step) {
    return step.assertions().stream().anyMatch(Assertion::ofAbsence);
  }

  private long soon(long deadline) {
    return Math.min(deadline, program.after(PATIENCE));
  }

  private List<Verdict> judge(Step step) {
    return step.assertions().stream().map(run.judge()::judge).toList();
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
    return new RunError(
        ErrorCode.E_ASSERTION_FAILED,
        named(step) + reasons + run.judge().showScreen(),
        Map.of("step_id", step.id(), "step_name", step.name()));
  }

  /**
   * A wait's own context becomes the details; a budget's stays where callers look for its limit.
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
    return new RunError(error.code(), named(step) + error.message(), context);
  }

  private String named(Step step) {
    return "step " + run.judge().quote(step.name()) + ": ";
  }
}
