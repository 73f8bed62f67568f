package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.scenario.Action;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The port for plain JSON: results, artifacts, the driver's messages and the output of commands.
 * Thread-safe.
 *
 * <p>Policies, scenarios, actions, results, observations and errors are written as their published
 * schemas describe. Any other record is an object whose members are its components in snake case. A
 * duration is written in milliseconds, with {@code _ms} after its name, and a constant in lower
 * case.
 */
public interface JsonFormat {
  /** The version of the driver's protocol, which results and observations carry too. */
  int PROTOCOL_VERSION = 2;

  int RESULT_VERSION = 1;
  int SCENARIO_VERSION = 1;
  int SNAPSHOT_VERSION = 1;

  /** The types of action that scenarios and requests may have. */
  List<String> ACTIONS =
      List.of(
          "key",
          "text",
          "resize",
          "wait",
          "observe",
          "terminate",
          "click",
          "drag",
          "scroll",
          "hover",
          "paste",
          "focus");

  /** Writes a value on one line. */
  String compact(Object value);

  /** Writes a value with an indent of two spaces and no final line feed. */
  String pretty(Object value);

  /** Returns a published schema, such as {@code policy.schema.json}, as a value to write. */
  Object schema(String file);

  /**
   * Reads a line from a driver's client.
   *
   * @param warnings is told of fields that are ignored
   * @throws ReplayException {@code E_PROTOCOL} if the line is not a request
   */
  Request request(byte[] line, Consumer<String> warnings);

  /**
   * A request to the driver.
   *
   * @param action reads the action's payload, or throws {@code E_PROTOCOL}. It is read separately
   *     because the answer to a bad payload carries the request's id.
   */
  record Request(long version, String id, Supplier<Action> action, Optional<Duration> timeout) {}
}
