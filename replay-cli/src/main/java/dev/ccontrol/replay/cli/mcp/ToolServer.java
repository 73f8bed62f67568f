package dev.ccontrol.replay.cli.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.ErrorMessages;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.json.schema.jackson2.DefaultJsonSchemaValidator;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import reactor.core.publisher.Mono;

/**
 * Offers the tools of {@code tools.json} through the SDK, and hands their calls to {@link
 * SessionTools}.
 */
final class ToolServer {
  private static final String INSTRUCTIONS =
      "Operates terminal programs, full-screen ones included. Call open, then give its session's name to the other tools,"
          + " and close it when done. Each returns a line of status and then the screen, once that has settled."
          + " Rows and columns count from 0. A failure starts with a stable code, and leaves the session open."
          + " Flags that an error names, such as --allow-read, belong to this server: only the user can change them.";

  /** A client waits about two seconds for a server to end before it sends a signal. */
  private static final long LAST_ANSWERS_MILLIS = 1000;

  private final ObjectMapper mapper = new ObjectMapper();
  private final JacksonMcpJsonMapper json = new JacksonMcpJsonMapper(mapper);
  private final JsonSchemaValidator validator = new DefaultJsonSchemaValidator(mapper);
  private final CallQueue queue = new CallQueue();
  private final SessionTools tools;
  private final StdioTransport transport;

  ToolServer(SessionTools tools, InputStream in, OutputStream out) {
    this.tools = tools;
    this.transport = new StdioTransport(json, in, out);
  }

  /** Starts serving, and calls {@code onEnd} when the client has gone away. */
  void start(Runnable onEnd) throws IOException {
    var server =
        McpServer.async(transport)
            .serverInfo("ccontrol", Replay.version())
            .instructions(INSTRUCTIONS)
            .capabilities(ServerCapabilities.builder().tools(false).build())
            .jsonMapper(json)
            .jsonSchemaValidator(validator)
            .validateToolInputs(false); // The SDK's refusal would lack a code and the screen.
    for (Tool tool : definitions()) {
      server.toolCall(tool, (exchange, request) -> enqueue(tool, request));
    }
    server.build();
    transport.start(onEnd);
  }

  /** Gives the calls that are under way a moment to be answered. */
  void awaitAnswers() {
    transport.awaitAnswers(LAST_ANSWERS_MILLIS);
  }

  /** In the file, a parameter whose schema is a string takes the one of that name from "shared". */
  private Tool[] definitions() throws IOException {
    JsonNode file;
    try (InputStream in = requireNonNull(ToolServer.class.getResourceAsStream("tools.json"))) {
      file = mapper.readTree(in);
    }
    file.withObject("/shared/program")
        .put("description", "One of: " + String.join(", ", tools.programs()));
    for (JsonNode tool : file.get("tools")) {
      ObjectNode schema =
          tool.withObject("/inputSchema").put("type", "object").put("additionalProperties", false);
      for (Map.Entry<String, JsonNode> parameter : schema.withObject("/properties").properties()) {
        if (parameter.getValue().isTextual()) {
          parameter.setValue(file.get("shared").required(parameter.getValue().asText()));
        }
      }
    }
    return mapper.convertValue(file.get("tools"), Tool[].class);
  }

  private Mono<CallToolResult> enqueue(Tool tool, CallToolRequest request) {
    Map<String, Object> given = requireNonNullElse(request.arguments(), Map.of());
    ObjectNode arguments = mapper.valueToTree(given);
    String session = arguments.path(tool.name().equals("open") ? "name" : "session").asText();
    return Mono.fromFuture(
        queue.add(session, !tool.name().equals("wait"), () -> call(tool, arguments)));
  }

  private CallToolResult call(Tool tool, ObjectNode arguments) {
    try {
      var validation = validator.validate(tool.inputSchema(), arguments);
      if (!validation.valid()) {
        throw new ReplayException(
            ErrorCode.E_PROTOCOL,
            "the arguments do not fit " + tool.name() + ". " + validation.errorMessage());
      }
      return tools.call(tool.name(), arguments);
    } catch (RuntimeException | Error e) {
      return tools.failure(ErrorMessages.explain(e), arguments.path("session").asText());
    }
  }
}
