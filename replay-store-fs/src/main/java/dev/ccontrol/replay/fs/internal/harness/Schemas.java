package dev.ccontrol.replay.fs.internal.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The published JSON Schemas of scenarios, policies, results and the driver's messages. */
public final class Schemas {
  /**
   * Their names. Each is a file {@code NAME.schema.json}, and they refer to one another by that.
   */
  public static final List<String> NAMES =
      List.of("scenario", "policy", "run-result", "driver-request", "driver-response");

  private Schemas() {}

  /** Returns a schema as a value that {@link Json} writes. */
  public static Object named(String name) {
    try (InputStream in =
        requireNonNull(
            Schemas.class.getResourceAsStream("/META-INF/ccontrol/" + name + ".schema.json"))) {
      return new Json.Literal(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
