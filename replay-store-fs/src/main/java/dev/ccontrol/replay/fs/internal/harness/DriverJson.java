package dev.ccontrol.replay.fs.internal.harness;

import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.scenario.ActionResult;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunSpec;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes the lines that a driver sends. */
public final class DriverJson {
  private DriverJson() {}

  /** Returns the first line. */
  public static Json handshake(UUID runId, RunSpec run) {
    return Json.object()
        .with("type", "handshake")
        .with("protocol_version", ResultJson.PROTOCOL_VERSION)
        .with("run_id", runId)
        .with("terminal_size", ScenarioJson.size(run.size()))
        .with("budgets", PolicyJson.budgets(run.policy().budgets()))
        .with("supported_actions", ActionReader.ACTIONS)
        .with(
            "supported_conditions",
            List.of("screen_contains", "screen_matches", "cursor_at", "process_exited"));
  }

  /** Returns the answer to a line that was no request of this protocol. */
  public static Json refusal(String requestId, RunError error) {
    return envelope(requestId, null, error, null);
  }

  /**
   * Returns the answer to a request; {@code screenOnError} keeps the observation of a failed one.
   */
  public static Json response(ActionResult result, Budgets budgets, boolean screenOnError) {
    Json metrics =
        result.sequence() == 0
            ? null
            : Json.object()
                .with("sequence", result.sequence())
                .with("duration_ms", result.endedAtMillis() - result.startedAtMillis());
    Json observation =
        result.error() == null || screenOnError
            ? ResultJson.observation(result.observation())
            : null;
    return envelope(result.requestId(), observation, result.error(), metrics)
        .with(
            "budget_status",
            Json.object()
                .with("steps_used", result.stepsUsed())
                .with("steps_max", budgets.maxSteps())
                .with("runtime_ms", result.endedAtMillis())
                .with("runtime_max_ms", budgets.maxRuntime())
                .with("output_bytes_used", result.outputBytesUsed())
                .with("output_bytes_max", budgets.maxOutputBytes()));
  }

  private static Json envelope(
      String requestId,
      @Nullable Json observation,
      @Nullable RunError error,
      @Nullable Json metrics) {
    return Json.object()
        .with("protocol_version", ResultJson.PROTOCOL_VERSION)
        .with("request_id", requestId)
        .with("status", error == null ? "ok" : "error")
        .with("observation", observation)
        .with("error", ResultJson.optionalError(error))
        .with("action_metrics", metrics);
  }
}
