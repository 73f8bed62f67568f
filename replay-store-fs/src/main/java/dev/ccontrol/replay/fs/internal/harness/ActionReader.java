package dev.ccontrol.replay.fs.internal.harness;

import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Condition;
import java.util.List;
import java.util.stream.Stream;

/** Reads actions and the conditions that they wait for. */
final class ActionReader {
  static final List<String> ACTIONS =
      List.of("key", "text", "resize", "wait", "observe", "terminate");
  private static final List<String> CONDITIONS =
      List.of(
          "screen_contains",
          "screen_matches",
          "regex_match",
          "cursor_at",
          "process_exited",
          "not_contains",
          "screen_quiet");

  private ActionReader() {}

  static String type(Field action) {
    return action.required().get("type").oneOf(ACTIONS);
  }

  static Action action(Field action) {
    return switch (type(action)) {
      case "key" -> key(payload(action, "key").get("key"));
      case "text" -> Action.text(payload(action, "text").get("text").text());
      case "resize" -> {
        Field size = payload(action, "rows", "cols");
        yield Action.resize(
            size.get("rows").between(1, Action.Resize.MAX_SIZE),
            size.get("cols").between(1, Action.Resize.MAX_SIZE));
      }
      case "wait" -> waiting(action);
      case "observe" -> withoutPayload(action, Action.observe());
      default -> withoutPayload(action, Action.terminate());
    };
  }

  /**
   * Returns what holds the fields of a {@code {type, payload}} object: they may also stand beside
   * the type.
   */
  static Field payload(Field typed, String... fields) {
    if (typed.get("payload").present()) {
      return typed.knowing("type", "payload").get("payload").knowing(fields);
    }
    return typed.knowing(
        Stream.concat(Stream.of("type", "payload"), Stream.of(fields)).toArray(String[]::new));
  }

  static <T> T withoutPayload(Field typed, T meaning) {
    payload(typed);
    return meaning;
  }

  private static Action key(Field field) {
    String name = field.text();
    return field.checked(
        () -> {
          field.review().key(name);
          return Action.key(name);
        });
  }

  private static Action waiting(Field action) {
    Field given = action.get("payload").present() ? action.get("payload") : action;
    for (String pause : List.of("duration_ms", "timeout_ms")) {
      if (!given.get("condition").present() && given.get(pause).present()) {
        return Action.pause(payload(action, pause).get(pause).millis());
      }
    }
    return Action.waitFor(condition(payload(action, "condition").get("condition").required()));
  }

  private static Condition condition(Field condition) {
    return switch (condition.get("type").oneOf(CONDITIONS)) {
      case "screen_contains" ->
          Condition.screenContains(payload(condition, "text").get("text").text());
      case "not_contains" -> Condition.notContains(payload(condition, "text").get("text").text());
      case "screen_matches", "regex_match" ->
          Condition.screenMatches(payload(condition, "pattern").get("pattern").pattern());
      case "cursor_at" -> {
        Field at = payload(condition, "row", "col");
        yield Condition.cursorAt(at.get("row").index(), at.get("col").index());
      }
      case "screen_quiet" ->
          Condition.screenQuiet(payload(condition, "duration_ms").get("duration_ms").millis());
      default -> withoutPayload(condition, Condition.processExited());
    };
  }
}
