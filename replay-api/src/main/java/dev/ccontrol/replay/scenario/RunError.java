package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Why a run, step or request failed.
 *
 * @param code what programs branch on
 * @param message what happened, where and what to do
 * @param context strings, numbers, and lists and maps of them, sorted by name
 */
public record RunError(ErrorCode code, String message, Map<String, Object> context) {
  /** Copies the context. */
  public RunError {
    context = Collections.unmodifiableMap(new TreeMap<>(context));
  }

  /** Describes a failure, with no context. */
  public static RunError of(ReplayException failure) {
    return new RunError(failure.code(), failure.detail(), Map.of());
  }

  /** Returns an exception with this code and message. */
  public ReplayException toException() {
    return new ReplayException(code, message);
  }
}
