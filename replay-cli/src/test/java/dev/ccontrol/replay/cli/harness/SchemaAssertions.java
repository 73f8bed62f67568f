package dev.ccontrol.replay.cli.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;

/** Validates output against our schemas and ptybox's. */
final class SchemaAssertions {
  private static final String BASE = "https://schemas.invalid/";

  private SchemaAssertions() {}

  static JsonNode json(String text) throws IOException {
    return new ObjectMapper().readTree(text);
  }

  static void assertFitsOurs(String schema, JsonNode value) throws IOException {
    assertFits(Prerequisites.projectRoot().resolve("docs"), schema, value);
  }

  static void assertFitsPtybox(String schema, JsonNode value) throws IOException {
    assertFits(Prerequisites.sharedData("ptybox/schemas"), schema, value);
  }

  /** The schemas are handed over as text, so that nothing is fetched. */
  private static void assertFits(Path folder, String schema, JsonNode value) throws IOException {
    var texts = new HashMap<String, String>();
    try (var files = Files.newDirectoryStream(folder, "*.schema.json")) {
      for (Path file : files) {
        texts.put(
            BASE + file.getFileName(),
            ((ObjectNode) json(Files.readString(file))).without("$id").toString());
      }
    }
    SchemaRegistry registry =
        SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12, builder -> builder.schemas(texts));
    assertThat(
            registry
                .getSchema(SchemaLocation.of(BASE + schema + ".schema.json"))
                .validate(value.toString(), InputFormat.JSON))
        .as("faults of %s", value)
        .isEmpty();
  }
}
