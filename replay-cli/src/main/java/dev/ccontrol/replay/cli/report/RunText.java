package dev.ccontrol.replay.cli.report;

import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.text.TerminalText;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the parts of a run into words. */
final class RunText {
  private RunText() {}

  static String title(RunResult result) {
    return result.scenario() != null
        ? result.scenario().name()
        : result.run().command().replaceFirst(".*/", "");
  }

  static String command(RunSpec run) {
    return Stream.concat(Stream.of(run.command()), run.args().stream())
        .map(word -> word.matches("[\\w./=:,@%+-]+") ? word : TerminalText.quote(word))
        .collect(Collectors.joining(" "));
  }

  static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static String seconds(long millis) {
    return String.format(Locale.ROOT, "%.2f s", millis / 1000.0);
  }

  static String ending(RunResult result) {
    return result.terminatedByHarness()
        ? "stopped by ccontrol"
        : result.exit() == null ? "no exit" : result.exit().toString();
  }

  /** Leaves out the screen that a message quotes, as the page shows it. */
  static @Nullable String problem(@Nullable RunError error) {
    return error == null
        ? null
        : error.code() + ": " + error.message().replaceFirst("(?s) The screen shows:.*", "");
  }

  static String action(Action action) {
    if (action instanceof Action.Key key) {
      return "press " + key.key();
    } else if (action instanceof Action.Text text) {
      return "type " + TerminalText.quote(text.text());
    } else if (action instanceof Action.Paste paste) {
      return "paste " + TerminalText.quote(paste.text());
    } else if (action instanceof Action.Focus focus) {
      return focus.focused() ? "gain the focus" : "lose the focus";
    } else if (action instanceof MouseAction mouse) {
      return mouse.describe();
    } else if (action instanceof Action.Resize resize) {
      return "resize to " + resize.size();
    } else if (action instanceof Action.Pause pause) {
      return "wait " + pause.duration().toMillis() + " ms";
    }
    return action instanceof Action.Wait wait
        ? "wait for " + condition(wait.condition())
        : action.type();
  }

  private static String condition(Condition condition) {
    return condition instanceof Condition.Holds holds
        ? assertion(holds.assertion())
        : condition.type();
  }

  static String assertion(Assertion assertion) {
    if (assertion instanceof Assertion.Text text) {
      return text.type() + operand(text.test().takesPattern(), text.operand());
    } else if (assertion instanceof Assertion.Line line) {
      return line.type() + " " + line.line() + operand(line.test().takesPattern(), line.operand());
    } else if (assertion instanceof Assertion.CursorAt at) {
      return at.type() + place(at.row(), at.col());
    } else if (assertion instanceof Assertion.ScreenSnapshot shot) {
      return shot.type() + operand(false, shot.snapshot().name());
    } else if (assertion instanceof Assertion.CellStyle cell) {
      return cell.type() + place(cell.row(), cell.col());
    }
    return assertion instanceof Assertion.ExitCode exit
        ? exit.type() + " " + exit.code()
        : assertion.type();
  }

  private static String operand(boolean pattern, String operand) {
    return pattern ? " /" + operand + "/" : " " + TerminalText.quote(operand);
  }

  private static String place(int row, int col) {
    return " row " + row + ", column " + col;
  }
}
