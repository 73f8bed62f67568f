package dev.ccontrol.replay.fs.internal.harness;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.ScenarioFormat;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One line from a driver's client. Its envelope is read first, as a fault there is answered
 * differently.
 */
public final class DriverRequest {
  private final long version;
  private final String id;
  private final Field action;
  private final @Nullable Duration timeout;

  private DriverRequest(Field root) {
    root.required().knowing("protocol_version", "request_id", "action", "timeout_ms");
    version = root.get("protocol_version").count();
    id = root.get("request_id").text();
    action = root.get("action").required();
    timeout = root.get("timeout_ms").optional(Field::millis).orElse(null);
    if (version == ResultJson.PROTOCOL_VERSION) {
      ActionReader.type(action);
    }
  }

  /**
   * Reads all but the action's payload. Keys and patterns are left to whoever performs the action.
   *
   * @param warnings hears of fields that are ignored
   * @throws ReplayException {@code E_PROTOCOL} if the line is not a request
   */
  public static DriverRequest parse(byte[] line, Consumer<String> warnings) {
    var review =
        new ScenarioFormat.Review() {
          @Override
          public void key(String name) {}

          @Override
          public void pattern(String pattern) {}

          @Override
          public void warn(String message) {
            warnings.accept(message);
          }
        };
    return new DriverRequest(JsonDocument.parse(new Source(null, review), line));
  }

  /** Returns the version of the protocol that the client speaks. */
  public long version() {
    return version;
  }

  /** Returns what the response must carry. */
  public String id() {
    return id;
  }

  /**
   * Reads the action.
   *
   * @throws ReplayException {@code E_PROTOCOL} if its payload is wrong
   */
  public Action action() {
    return ActionReader.action(action);
  }

  /** Returns the timeout, if the request has one. */
  public Optional<Duration> timeout() {
    return Optional.ofNullable(timeout);
  }
}
