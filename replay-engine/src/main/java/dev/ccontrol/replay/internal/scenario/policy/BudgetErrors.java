package dev.ccontrol.replay.internal.scenario.policy;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.scenario.RunError;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Builds the errors for a budget that has run out. */
public final class BudgetErrors {
  private static final Map<String, String> FLAGS =
      Map.of(
          "max_runtime_ms",
          ", or pass --max-runtime",
          "max_output_bytes",
          ", or pass --max-output");

  private BudgetErrors() {}

  public static ReplayException overBudget(String field, long limit, String what, String unit) {
    return new RunError(
            ErrorCode.E_TIMEOUT,
            what
                + " more than "
                + limit
                + " "
                + unit
                + "; if that is intended, raise budgets."
                + field
                + " in the policy"
                + FLAGS.getOrDefault(field, ""),
            Map.of(field, limit))
        .toException();
  }

  public static ReplayException overRuntime(Budgets budgets) {
    return overBudget(
        "max_runtime_ms",
        TimeUnit.MILLISECONDS.convert(budgets.maxRuntime()),
        "the program ran for",
        "ms");
  }

  public static ReplayException overSteps(Budgets budgets) {
    return overBudget("max_steps", budgets.maxSteps(), "the run has", "steps");
  }
}
