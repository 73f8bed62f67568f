package dev.ccontrol.replay.internal.policy;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.scenario.RunError;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A failure with the context that a run's result reports. */
public final class RunFailure extends ReplayException {
  private final transient RunError error;

  public RunFailure(ErrorCode code, String message, Map<String, Object> context) {
    this(new RunError(code, message, context));
  }

  public RunFailure(RunError error) {
    super(error.code(), error.message());
    this.error = error;
  }

  /** Describes any failure, with its context if it has one. */
  public static RunError describe(ReplayException failure) {
    return failure instanceof RunFailure known ? known.error : RunError.of(failure);
  }

  /** A budget has run out. */
  public static RunFailure overBudget(String field, long limit, String what, String unit) {
    return new RunFailure(
        ErrorCode.E_TIMEOUT,
        what
            + " more than "
            + limit
            + " "
            + unit
            + "; if that is intended, raise budgets."
            + field
            + " in the policy",
        Map.of(field, limit));
  }

  public static RunFailure overRuntime(Budgets budgets) {
    return overBudget(
        "max_runtime_ms",
        TimeUnit.MILLISECONDS.convert(budgets.maxRuntime()),
        "the program ran for",
        "ms");
  }

  public static RunFailure overSteps(Budgets budgets) {
    return overBudget("max_steps", budgets.maxSteps(), "the run has", "steps");
  }
}
