package dev.ccontrol.replay.fs.internal.harness;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.StepResult;
import dev.ccontrol.replay.screen.Screen;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes what a run found. Every field is written, as null where it is empty. */
public final class ResultJson {
  /** The version of the driver's protocol, which results and observations carry too. */
  public static final int PROTOCOL_VERSION = 2;

  /** The version of the format of a run's result. */
  public static final int RESULT_VERSION = 1;

  /** The version of the format of a screen. */
  public static final int SNAPSHOT_VERSION = 1;

  private ResultJson() {}

  /** Returns the result of a run. */
  public static Json result(RunResult result) {
    Scenario scenario = result.scenario();
    Observation last = result.finalObservation();
    return Json.object()
        .with("run_result_version", RESULT_VERSION)
        .with("protocol_version", PROTOCOL_VERSION)
        .with("run_id", result.runId())
        .with("status", Json.name(result.status()))
        .with("started_at_ms", 0)
        .with("ended_at_ms", result.durationMillis())
        .with("command", result.run().command())
        .with("args", result.run().args())
        .with("cwd", result.cwd())
        .with("policy", PolicyJson.policy(result.run().policy()))
        .with("scenario", scenario == null ? null : ScenarioJson.scenario(scenario))
        .with(
            "steps",
            scenario == null ? null : result.steps().stream().map(ResultJson::step).toList())
        .with("final_observation", last == null ? null : observation(last))
        .with("exit_status", exit(result))
        .with("error", optionalError(result.error()));
  }

  private static Json step(StepResult result) {
    return Json.object()
        .with("step_id", result.step().id())
        .with("name", result.step().name())
        .with("status", Json.name(result.status()))
        .with("attempts", result.attempts())
        .with("started_at_ms", result.startedAtMillis())
        .with("ended_at_ms", result.endedAtMillis())
        .with("action", ScenarioJson.action(result.step().action()))
        .with("assertions", result.assertions().stream().map(ResultJson::verdict).toList())
        .with("error", optionalError(result.error()));
  }

  private static Json verdict(StepResult.Verdict verdict) {
    return Json.object()
        .with("type", verdict.assertion().type())
        .with("passed", verdict.passed())
        .with("message", verdict.message())
        .with("details", orNull(verdict.details()));
  }

  private static @Nullable Json exit(RunResult result) {
    ExitStatus exit = result.exit();
    if (exit == null && !result.terminatedByHarness()) {
      return null;
    }
    Signal signal = exit == null ? null : exit.signal();
    return Json.object()
        .with("success", exit != null && exit.success())
        .with("exit_code", exit == null || signal != null ? null : exit.code())
        .with("signal", signal == null ? null : signal.number())
        .with("terminated_by_harness", result.terminatedByHarness());
  }

  /** Returns an observation. */
  public static Json observation(Observation observation) {
    return Json.object()
        .with("protocol_version", PROTOCOL_VERSION)
        .with("run_id", observation.runId())
        .with("session_id", observation.sessionId())
        .with("timestamp_ms", observation.timestampMillis())
        .with("screen", snapshot(observation))
        .with(
            "transcript_delta",
            observation.transcriptDelta().isEmpty() ? null : observation.transcriptDelta())
        .with("events", observation.events().stream().map(ResultJson::event).toList());
  }

  private static Json event(Observation.Event event) {
    return Json.object()
        .with("type", event.type())
        .with("message", event.message())
        .with("details", orNull(event.details()));
  }

  /** Returns an observation's screen. */
  public static Json snapshot(Observation observation) {
    Screen screen = observation.screen();
    return Json.object()
        .with("snapshot_version", SNAPSHOT_VERSION)
        .with("snapshot_id", observation.snapshotId())
        .with("rows", screen.size().rows())
        .with("cols", screen.size().cols())
        .with(
            "cursor",
            ScenarioJson.position(screen.cursor().row(), screen.cursor().col())
                .with("visible", screen.cursor().visible()))
        .with("alternate_screen", screen.alternateScreen())
        .with("lines", screen.lines())
        .with("cells", null);
  }

  /** Returns an error. */
  public static Json error(RunError error) {
    return Json.object()
        .with("code", error.code().name())
        .with("message", error.message())
        .with("context", orNull(error.context()));
  }

  static @Nullable Json optionalError(@Nullable RunError error) {
    return error == null ? null : error(error);
  }

  private static @Nullable Map<String, Object> orNull(Map<String, Object> map) {
    return map.isEmpty() ? null : map;
  }
}
