package dev.ccontrol.replay.fs.internal.scenario;

import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.spi.JsonFormat;
import java.util.List;

/** Reads actions and the conditions that they wait for. */
final class ActionReader {

  private static final List<String> CONDITIONS =
      List.of(
          "screen_contains",
          "screen_matches",
          "regex_match",
          "cursor_at",
          "process_exited",
          "not_contains",
          "screen_quiet",
          "ready");

  private ActionReader() {}

  static String type(JsonField action) {
    return action.required().get("type").oneOf(JsonFormat.ACTIONS);
  }

  static Action action(JsonField action, FieldChecks checks) {
    return switch (type(action)) {
      case "key" -> Action.key(checks.only(action, "key").checked(checks.review()::key));
      case "text" -> Action.text(checks.only(action, "text").text());
      case "paste" -> Action.paste(checks.only(action, "text").text());
      case "focus" -> Action.focus(checks.only(action, "focused").required().flag());
      case "click" -> MouseActionReader.click(action, checks);
      case "drag" -> MouseActionReader.drag(action, checks);
      case "scroll" -> MouseActionReader.scroll(action, checks);
      case "hover" -> MouseActionReader.hover(action, checks);
      case "resize" -> {
        JsonField size = checks.payload(action, "rows", "cols");
        yield Action.resize(
            size.get("rows").between(1, Action.Resize.MAX_SIZE),
            size.get("cols").between(1, Action.Resize.MAX_SIZE));
      }
      case "wait" -> waiting(action, checks);
      case "observe" -> checks.withoutPayload(action, Action.observe());
      case "terminate" -> checks.withoutPayload(action, Action.terminate());
      default -> throw new IllegalStateException("no reader for the action " + type(action));
    };
  }

  private static Action waiting(JsonField action, FieldChecks checks) {
    JsonField given = action.has("payload") ? action.get("payload") : action;
    for (String pause : List.of("duration_ms", "timeout_ms")) {
      if (!given.has("condition") && given.has(pause)) {
        return Action.pause(checks.only(action, pause).millis());
      }
    }
    return Action.waitFor(condition(checks.only(action, "condition").required(), checks));
  }

  private static Condition condition(JsonField condition, FieldChecks checks) {
    return switch (condition.get("type").oneOf(CONDITIONS)) {
      case "screen_contains" -> Condition.screenContains(checks.only(condition, "text").text());
      case "not_contains" -> Condition.notContains(checks.only(condition, "text").text());
      case "screen_matches", "regex_match" ->
          Condition.screenMatches(checks.pattern(checks.only(condition, "pattern")));
      case "cursor_at" -> {
        JsonField at = checks.payload(condition, "row", "col");
        yield Condition.cursorAt(at.get("row").index(), at.get("col").index());
      }
      case "screen_quiet" -> Condition.screenQuiet(checks.only(condition, "duration_ms").millis());
      case "ready" -> checks.withoutPayload(condition, Condition.ready());
      default -> checks.withoutPayload(condition, Condition.processExited());
    };
  }
}
