package dev.ccontrol.replay.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The official TypeScript client, connected to a {@code ccontrol mcp} that it has started. */
final class TypeScriptClient implements AutoCloseable {
  /** Lets the tests write arguments as JavaScript does. */
  static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .build();

  private final Process node;
  private final BufferedReader answers;
  private final Path stderr;
  private final JsonNode greeting;

  TypeScriptClient(Ccontrol cli, String... args) throws IOException {
    Path folder = Prerequisites.projectRoot().resolve("replay-cli/src/test/mcp-client");
    Prerequisites.require(
        Files.isDirectory(folder.resolve("node_modules/@modelcontextprotocol/sdk")),
        "the TypeScript client is not installed; run `npm ci` in " + folder);
    stderr = cli.folder().resolveSibling("stderr");
    ProcessBuilder builder = cli.process(args).redirectError(stderr.toFile());
    builder
        .command()
        .addAll(
            0,
            List.of(
                Prerequisites.program("node").toString(), folder.resolve("client.mjs").toString()));
    node = builder.start();
    answers = node.inputReader(UTF_8);
    greeting = next();
  }

  JsonNode tools() {
    return greeting.get("tools");
  }

  ProcessHandle server() {
    return ProcessHandle.of(greeting.get("pid").asLong()).orElseThrow();
  }

  JsonNode result(String tool, String arguments) throws IOException {
    JsonNode request =
        JSON.createObjectNode().put("name", tool).set("arguments", JSON.readTree(arguments));
    node.getOutputStream().write((request + "\n").getBytes(UTF_8));
    node.getOutputStream().flush();
    return next();
  }

  /** Returns the text of a call that must work. */
  String call(String tool, String arguments) throws IOException {
    return text(result(tool, arguments), false);
  }

  /** Returns the text of a call that must be a tool error. */
  String failure(String tool, String arguments) throws IOException {
    return text(result(tool, arguments), true);
  }

  private static String text(JsonNode result, boolean error) {
    assertThat(result.path("isError").asBoolean()).as("isError of %s", result).isEqualTo(error);
    return result
        .get("content")
        .valueStream()
        .map(part -> part.path("text").asText())
        .collect(joining("\n"));
  }

  private JsonNode next() throws IOException {
    String line = answers.readLine();
    assertThat(line).as("an answer; stderr: %s", Files.readString(stderr)).isNotNull();
    return JSON.readTree(line);
  }

  /** Has the client disconnect, and checks that it saw nothing but protocol. */
  @Override
  public void close() throws IOException {
    node.getOutputStream().close();
    assertThat(node.onExit().join().exitValue()).as(Files.readString(stderr)).isZero();
  }
}
