package dev.ccontrol.replay.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.session.OpenSession.Outcome;
import dev.ccontrol.replay.cli.session.ScreenPrinter;
import dev.ccontrol.replay.cli.session.ScreenPrinter.Extra;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.picture.ScreenPicture;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.screen.Cursor;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.spi.JsonFormat;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ImageContent;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each tool does. The arguments have been checked against the tool's schema. Thread-safe. */
final class SessionTools {
  private static final List<String> CONDITIONS =
      List.of("contains", "matches", "absent", "idle_ms", "exit");

  private final AllowedPrograms programs;
  private final OpenSessions sessions;

  SessionTools(AllowedPrograms programs, OpenSessions sessions) {
    this.programs = programs;
    this.sessions = sessions;
  }

  List<String> programs() {
    return programs.commands();
  }

  CallToolResult call(String tool, ObjectNode args) {
    if (!UTF_8.newEncoder().canEncode(args.toString())) {
      throw new ReplayException(
          ErrorCode.E_PROTOCOL,
          "an argument holds half of a surrogate pair, which is no character");
    }
    String name = args.path("session").asText();
    return switch (tool) {
      case "open" -> open(args);
      case "sessions" -> message(list());
      case "close" -> {
        sessions.close(name);
        yield message("session " + name + " closed");
      }
      case "screen" -> screen(name, sessions.get(name).look(), extras(args));
      case "screenshot" -> screenshot(name, sessions.get(name).look());
      case "keys" -> screen(name, sessions.get(name).keys(strings(args.path("keys"))));
      case "type" ->
          screen(
              name,
              sessions.get(name).type(args.path("text").asText(), args.path("enter").asBoolean()));
      case "wait" ->
          screen(name, sessions.get(name).perform(Action.waitFor(condition(args)), timeout(args)));
      default -> screen(name, sessions.get(name).perform(action(tool, args)));
    };
  }

  /**
   * Returns the result of a call that threw, with the session's screen if there is such a session.
   */
  CallToolResult failure(ReplayException failure, String name) {
    try {
      return failure(failure, name, sessions.get(name).look());
    } catch (ReplayException noSession) {
      return CallToolResult.builder().isError(true).addTextContent(failure.getMessage()).build();
    }
  }

  private CallToolResult open(ObjectNode args) {
    String name = args.path("name").asText(UUID.randomUUID().toString().substring(0, 8));
    var size =
        new TerminalSize(
            args.path("rows").asInt(TerminalSize.DEFAULT.rows()),
            args.path("cols").asInt(TerminalSize.DEFAULT.cols()));
    Outcome first =
        sessions
            .open(
                name, programs.run(args.path("program").asText(), strings(args.path("args")), size))
            .look();
    return screen(name, first);
  }

  private String list() {
    List<OpenSessions.Entry> all = sessions.all();
    return all.isEmpty()
        ? "no session is open"
        : all.stream()
            .map(
                entry ->
                    entry.name() + ": " + entry.command() + ", " + state(entry.session().exit()))
            .collect(joining("\n"));
  }

  /** The remaining tools take the payload of the driver's action of the same name. */
  private static Action action(String type, ObjectNode args) {
    ObjectNode request =
        args.objectNode()
            .put("protocol_version", JsonFormat.PROTOCOL_VERSION)
            .put("request_id", type);
    request
        .putObject("action")
        .put("type", type)
        .set("payload", args.deepCopy().without("session"));
    return Adapters.json()
        .request(request.toString().getBytes(UTF_8), warning -> {})
        .action()
        .get();
  }

  private static Condition condition(ObjectNode args) {
    List<String> given =
        CONDITIONS.stream()
            .filter(name -> args.has(name) && !args.get(name).equals(args.booleanNode(false)))
            .toList();
    if (given.size() != 1) {
      throw new ReplayException(
          ErrorCode.E_PROTOCOL, "give wait exactly one of " + String.join(", ", CONDITIONS));
    }
    JsonNode value = args.get(given.get(0));
    return switch (given.get(0)) {
      case "contains" -> Condition.screenContains(value.asText());
      case "matches" -> Condition.screenMatches(value.asText());
      case "absent" -> Condition.notContains(value.asText());
      case "idle_ms" -> Condition.screenQuiet(Duration.ofMillis(value.asLong()));
      default -> Condition.processExited();
    };
  }

  private static Duration timeout(ObjectNode args) {
    long byDefault = Action.WAIT_TIMEOUT.toMillis() + args.path("idle_ms").asLong();
    return Duration.ofMillis(args.path("timeout_ms").asLong(byDefault));
  }

  private static Extra[] extras(ObjectNode args) {
    return Stream.of(Extra.values())
        .filter(extra -> args.path(extra.name().toLowerCase(Locale.ROOT)).asBoolean())
        .toArray(Extra[]::new);
  }

  private static List<String> strings(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  private static CallToolResult message(String text) {
    return CallToolResult.builder().addTextContent(text).build();
  }

  private static CallToolResult screen(String name, Outcome outcome, Extra... extras) {
    return outcome.error() != null
        ? failure(outcome.error().toException(), name, outcome)
        : CallToolResult.builder()
            .addTextContent(status(name, outcome))
            .addTextContent(text(outcome.screen(), extras))
            .build();
  }

  private static CallToolResult screenshot(String name, Outcome outcome) {
    if (outcome.error() != null) {
      return screen(name, outcome);
    }
    String png = Base64.getEncoder().encodeToString(ScreenPicture.png(outcome.screen()));
    return CallToolResult.builder()
        .addTextContent(status(name, outcome))
        .addContent(ImageContent.builder(png, "image/png").build())
        .build();
  }

  private static CallToolResult failure(ReplayException failure, String name, Outcome outcome) {
    var result =
        CallToolResult.builder()
            .isError(true)
            .addTextContent(failure.getMessage())
            .addTextContent(status(name, outcome));
    // The message of a wait that failed has the screen already, with the numbers of its rows.
    return (failure.detail().contains("The screen shows:")
            ? result
            : result.addTextContent(text(outcome.screen())))
        .build();
  }

  /** Some clients refuse a piece of text that is empty. */
  private static String text(Screen screen, Extra... extras) {
    String text = ScreenPrinter.text(screen, List.of(extras));
    return text.isEmpty() ? "(the screen is empty)" : text;
  }

  private static String status(String name, Outcome outcome) {
    TerminalSize size = outcome.screen().size();
    Cursor cursor = outcome.screen().cursor();
    return ("session " + name + ": " + state(outcome.exit()))
        + (outcome.busy() ? " and still busy (the screen may be unfinished)" : "")
        + (", " + size.rows() + "x" + size.cols())
        + (cursor.visible()
            ? ", cursor at " + cursor.row() + "," + cursor.col()
            : ", cursor hidden")
        + (outcome.hint().isEmpty() ? "" : "\n" + outcome.hint());
  }

  private static String state(@Nullable ExitStatus exit) {
    return exit == null ? "running" : "ended with " + exit;
  }
}
