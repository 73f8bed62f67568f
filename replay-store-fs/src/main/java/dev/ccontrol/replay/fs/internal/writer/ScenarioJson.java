package dev.ccontrol.replay.fs.internal.writer;

import static dev.ccontrol.replay.fs.internal.writer.JsonObject.object;

import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Snapshot;
import dev.ccontrol.replay.spi.JsonFormat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes scenarios, with every field and the policy inline. */
final class ScenarioJson {

  private ScenarioJson() {}

  static JsonObject scenario(Scenario scenario) {
    RunSpec run = scenario.run();
    JsonObject launch =
        object()
            .put("command", run.command())
            .put("args", run.args())
            .put("cwd", run.cwd())
            .put("initial_size", run.size())
            .put("policy", run.policy());
    if (scenario.files() != null) {
      JsonObject files = object();
      scenario.files().forEach((name, fixture) -> files.put(name, fixture(fixture)));
      launch.put("files", files);
    }
    return object()
        .put("scenario_version", JsonFormat.SCENARIO_VERSION)
        .put(
            "metadata",
            object().put("name", scenario.name()).put("description", scenario.description()))
        .put("run", launch)
        .put("steps", scenario.steps());
  }

  private static Object fixture(Scenario.Fixture fixture) {
    return fixture instanceof Scenario.Fixture.Copy copy
        ? object().put("path", copy.source().toAbsolutePath())
        : ((Scenario.Fixture.Text) fixture).text();
  }

  static JsonObject step(Step step) {
    return object()
        .put("id", step.id())
        .put("name", step.name())
        .put("action", step.action())
        .put("assert", step.assertions())
        .put("timeout_ms", step.timeout())
        .put("retries", step.retries());
  }

  static JsonObject action(Action action) {
    if (action instanceof MouseAction mouse) {
      return typed(action.type(), mouse(mouse));
    }
    return typed(
        action.type(),
        action instanceof Action.Resize resize ? resize.size() : JsonObject.of(action));
  }

  /** Leaves out the fields that have their default. */
  private static JsonObject mouse(MouseAction action) {
    JsonObject payload;
    if (action instanceof MouseAction.Click click) {
      payload =
          target(click.at())
              .putIfSet("button", unless(MouseAction.Button.LEFT, click.button()))
              .putIfSet("count", unless(1, click.count()));
    } else if (action instanceof MouseAction.Drag drag) {
      payload =
          object()
              .put("from", target(drag.from()))
              .put("to", target(drag.to()))
              .putIfSet("button", unless(MouseAction.Button.LEFT, drag.button()));
    } else if (action instanceof MouseAction.Scroll scroll) {
      payload =
          (scroll.at() == null ? object() : target(scroll.at()))
              .put("direction", scroll.direction())
              .putIfSet("count", unless(1, scroll.count()));
    } else {
      payload = target(((MouseAction.Hover) action).at());
    }
    return payload.putIfSet(
        "modifiers", unless(List.of(), action.modifiers().stream().sorted().toList()));
  }

  private static JsonObject target(Target target) {
    return target instanceof Target.Text text
        ? object().put("text", text.text()).putIfSet("index", text.index())
        : JsonObject.of(target);
  }

  /** Returns the value, or null if it is the usual one. */
  static @Nullable Object unless(Object usual, Object value) {
    return value.equals(usual) ? null : value;
  }

  static JsonObject condition(Condition condition) {
    return condition instanceof Condition.Holds holds
        ? assertion(holds.assertion())
        : typed(condition.type(), JsonObject.of(condition));
  }

  static JsonObject assertion(Assertion assertion) {
    return typed(assertion.type(), payload(assertion));
  }

  private static JsonObject typed(String type, Object payload) {
    return object().put("type", type).put("payload", payload);
  }

  private static JsonObject payload(Assertion assertion) {
    if (assertion instanceof Assertion.Text text) {
      return object().put(operand(text.test().takesPattern()), text.operand());
    } else if (assertion instanceof Assertion.Line line) {
      return object()
          .put("line", line.line())
          .put(operand(line.test().takesPattern()), line.operand());

    } else if (assertion instanceof Assertion.ScreenSnapshot shot) {
      Snapshot snapshot = shot.snapshot();
      var masks = new ArrayList<Object>(snapshot.patterns());
      snapshot.regions().forEach(region -> masks.add(JsonObject.of(region)));
      return object()
          .put("name", snapshot.name())
          .put("styles", snapshot.styles())
          .put("mask", masks);
    } else if (assertion instanceof Assertion.CellStyle cell) {
      JsonObject payload =
          object()
              .put("row", cell.row())
              .put("col", cell.col())
              .put("fg", cell.foreground())
              .put("bg", cell.background());
      cell.attributes().forEach((attribute, on) -> payload.put(JsonField.nameOf(attribute), on));
      return payload;
    }
    return assertion instanceof Assertion.CursorVisible ? object() : JsonObject.of(assertion);
  }

  private static String operand(boolean pattern) {
    return pattern ? "pattern" : "text";
  }

  static Object color(Color color) {
    if (color instanceof Color.Indexed indexed) {
      return object().put(indexed.index() < 16 ? "ansi16" : "ansi256", indexed.index());
    } else if (color instanceof Color.Rgb rgb) {
      return object()
          .put("rgb", object().put("r", rgb.red()).put("g", rgb.green()).put("b", rgb.blue()));
    }
    return "default";
  }
}
