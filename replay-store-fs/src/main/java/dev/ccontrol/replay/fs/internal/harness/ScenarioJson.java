package dev.ccontrol.replay.fs.internal.harness;

import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.screen.Color;
import org.jspecify.annotations.Nullable;

/** Writes scenarios, with every field and the policy inline. */
public final class ScenarioJson {
  /** The version of the scenario format. */
  public static final int VERSION = 1;

  private ScenarioJson() {}

  /** Returns a scenario as its file has it. */
  public static Json scenario(Scenario scenario) {
    RunSpec run = scenario.run();
    return Json.object()
        .with("scenario_version", VERSION)
        .with(
            "metadata",
            Json.object().with("name", scenario.name()).with("description", scenario.description()))
        .with(
            "run",
            Json.object()
                .with("command", run.command())
                .with("args", run.args())
                .with("cwd", run.cwd())
                .with("initial_size", size(run.size()))
                .with("policy", PolicyJson.policy(run.policy())))
        .with("steps", scenario.steps().stream().map(ScenarioJson::step).toList());
  }

  static Json size(TerminalSize size) {
    return Json.object().with("rows", size.rows()).with("cols", size.cols());
  }

  private static Json step(Step step) {
    return Json.object()
        .with("id", step.id())
        .with("name", step.name())
        .with("action", action(step.action()))
        .with(
            "assert",
            step.assertions().stream().map(each -> typed(each.type(), payload(each))).toList())
        .with("timeout_ms", step.timeout())
        .with("retries", step.retries());
  }

  /** Returns an action as steps and requests have it. */
  public static Json action(Action action) {
    return typed(action.type(), payload(action));
  }

  private static Json typed(String type, Json payload) {
    return Json.object().with("type", type).with("payload", payload);
  }

  private static Json payload(Action action) {
    if (action instanceof Action.Key key) {
      return Json.object().with("key", key.key());
    } else if (action instanceof Action.Text text) {
      return Json.object().with("text", text.text());
    } else if (action instanceof Action.Resize resize) {
      return size(resize.size());
    } else if (action instanceof Action.Pause pause) {
      return Json.object().with("duration_ms", pause.duration());
    } else if (action instanceof Action.Wait wait) {
      return Json.object()
          .with("condition", typed(wait.condition().type(), payload(wait.condition())));
    }
    return Json.object();
  }

  private static Json payload(Condition condition) {
    if (condition instanceof Condition.ScreenContains shown) {
      return Json.object().with("text", shown.text());
    } else if (condition instanceof Condition.NotContains gone) {
      return Json.object().with("text", gone.text());
    } else if (condition instanceof Condition.ScreenMatches matches) {
      return Json.object().with("pattern", matches.pattern());
    } else if (condition instanceof Condition.CursorAt at) {
      return position(at.row(), at.col());
    } else if (condition instanceof Condition.ScreenQuiet quiet) {
      return Json.object().with("duration_ms", quiet.duration());
    }
    return Json.object();
  }

  private static Json payload(Assertion assertion) {
    if (assertion instanceof Assertion.Text text) {
      return Json.object().with(operand(text.test().takesPattern()), text.operand());
    } else if (assertion instanceof Assertion.Line line) {
      return Json.object()
          .with("line", line.line())
          .with(operand(line.test().takesPattern()), line.operand());
    } else if (assertion instanceof Assertion.CursorAt at) {
      return position(at.row(), at.col());
    } else if (assertion instanceof Assertion.ExitCode exit) {
      return Json.object().with("code", exit.code());
    } else if (assertion instanceof Assertion.CellStyle cell) {
      Json payload =
          position(cell.row(), cell.col())
              .with("fg", color(cell.foreground()))
              .with("bg", color(cell.background()));
      cell.attributes().forEach((attribute, on) -> payload.with(Json.name(attribute), on));
      return payload;
    }
    return Json.object();
  }

  static String operand(boolean pattern) {
    return pattern ? "pattern" : "text";
  }

  static Json position(int row, int col) {
    return Json.object().with("row", row).with("col", col);
  }

  private static @Nullable Object color(@Nullable Color color) {
    if (color instanceof Color.Indexed indexed) {
      return Json.object().with(indexed.index() < 16 ? "ansi16" : "ansi256", indexed.index());
    } else if (color instanceof Color.Rgb rgb) {
      return Json.object()
          .with(
              "rgb",
              Json.object().with("r", rgb.red()).with("g", rgb.green()).with("b", rgb.blue()));
    }
    return color == null ? null : "default";
  }
}
