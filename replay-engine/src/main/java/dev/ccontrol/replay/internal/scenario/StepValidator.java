package dev.ccontrol.replay.internal.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.regex.LinearRegex;
import dev.ccontrol.replay.internal.terminal.KeyModes;
import dev.ccontrol.replay.internal.terminal.Keys;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.spi.ScenarioFormat;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** Refuses an unknown key or a bad pattern before anything is started or sent. */
record StepValidator(Consumer<String> warnings, Consumer<Path> files)
    implements ScenarioFormat.Review {
  @Override
  public void dependsOn(Path file) {
    files.accept(file);
  }

  @Override
  public void key(String name) {
    Keys.encode(name, KeyModes.INITIAL);
  }

  @Override
  public void pattern(String pattern) {
    LinearRegex.of(pattern);
  }

  @Override
  public void warn(String message) {
    warnings.accept(message);
  }

  static void check(Action action) {
    if (action instanceof Action.Key key) {
      Keys.encode(key.key(), KeyModes.INITIAL);
    } else if (action instanceof Action.Wait wait
        && wait.condition() instanceof Condition.Holds holds) {
      if (holds.assertion() instanceof Assertion.ScreenSnapshot) {
        throw new ReplayException(
            ErrorCode.E_PROTOCOL, "a snapshot is no condition; assert it, which waits too");
      }
      check(holds.assertion());
    }
  }

  private static void check(Assertion assertion) {
    if (assertion instanceof Assertion.Text text && text.test().takesPattern()) {
      LinearRegex.of(text.operand());
    } else if (assertion instanceof Assertion.Line line && line.test().takesPattern()) {
      LinearRegex.of(line.operand());
    } else if (assertion instanceof Assertion.ScreenSnapshot shot) {
      shot.snapshot().patterns().forEach(LinearRegex::of);
    }
  }

  static void check(Step step) {
    try {
      check(step.action());
      step.assertions().forEach(StepValidator::check);
    } catch (ReplayException e) {
      throw new RunError(
              e.code(),
              "step " + TerminalText.quote(step.name()) + ": " + e.detail(),
              Map.of("step_id", step.id(), "step_name", step.name()))
          .toException();
    }
  }
}
