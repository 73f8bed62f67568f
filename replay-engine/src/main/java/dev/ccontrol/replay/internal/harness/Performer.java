package dev.ccontrol.replay.internal.harness;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.internal.harness.Program.Wait;
import dev.ccontrol.replay.internal.policy.RunFailure;
import dev.ccontrol.replay.internal.regex.Regex;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Condition;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Does what an action says, for scenarios and drivers alike. What to collect afterwards is theirs
 * to decide.
 */
final class Performer {
  /** The least time between SIGTERM and SIGKILL. */
  private static final Duration GRACE = Duration.ofMillis(200);

  /** How long a drawing may go on after a condition has come true in the middle of it. */
  private static final Duration REST_OF_DRAWING = Duration.ofMillis(100);

  private final Program program;
  private final Judge judge;
  private final Duration maxWait;

  Performer(Program program, Judge judge, Budgets budgets) {
    this.program = program;
    this.judge = judge;
    this.maxWait = budgets.maxWait();
  }

  static boolean isInput(Action action) {
    return action instanceof Action.Key
        || action instanceof Action.Text
        || action instanceof Action.Resize;
  }

  /**
   * Performs an action, and returns when its time is up.
   *
   * @param mayKill whether a program that outlasts SIGTERM gets SIGKILL
   */
  long perform(Action action, Duration timeout, boolean mayKill) {
    if (action instanceof Action.Key key) {
      program.press(key.key());
    } else if (action instanceof Action.Text text) {
      program.type(text.text());
    } else if (action instanceof Action.Resize resize) {
      program.resize(resize.size());
    } else if (action instanceof Action.Terminate) {
      program.signal(Signal.TERM);
    }
    long deadline = program.after(timeout);
    if (action instanceof Action.Wait wait) {
      await(wait.condition(), capped(timeout));
    } else if (action instanceof Action.Pause pause) {
      program.readUntil(program.after(capped(pause.duration())), Wait.JUST_WATCHING);
    } else if (action instanceof Action.Terminate && mayKill) {
      program.readUntil(Math.max(deadline, program.after(GRACE)), Wait.FOR_AN_ANSWER);
      program.signal(Signal.KILL);
      program.readUntil(Long.MAX_VALUE, Wait.FOR_AN_ANSWER);
    }
    return deadline;
  }

  private Duration capped(Duration wait) {
    return wait.compareTo(maxWait) > 0 ? maxWait : wait;
  }

  private void await(Condition condition, Duration timeout) {
    long deadline = program.after(timeout);
    if (condition instanceof Condition.ScreenQuiet quiet
        ? awaitQuiet(quiet.duration(), deadline)
        : awaitHolding(condition, deadline)) {
      return;
    }
    Map<String, Object> context = Map.of("condition", condition.type());
    if (program.ended()) {
      throw new RunFailure(
          ErrorCode.E_PROCESS_EXIT,
          "the program ended with "
              + program.witness().exit()
              + " during the wait for "
              + describe(condition)
              + judge.showScreen(),
          context);
    }
    String cap = timeout.equals(maxWait) ? ", the most that budgets.max_wait_ms allows," : "";
    throw new RunFailure(
        ErrorCode.E_TIMEOUT,
        "waited "
            + TimeUnit.MILLISECONDS.convert(timeout)
            + " ms"
            + cap
            + " for "
            + describe(condition)
            + judge.showScreen(),
        context);
  }

  private boolean awaitHolding(Condition condition, long deadline) {
    BooleanSupplier holds = test(condition);
    boolean waited = false;
    while (!holds.getAsBoolean()) {
      if (!program.read(deadline, Wait.FOR_AN_ANSWER)) {
        return false;
      }
      waited = true;
    }
    program.settle(waited ? Math.min(deadline, program.after(REST_OF_DRAWING)) : program.now());
    return true;
  }

  private boolean awaitQuiet(Duration quiet, long deadline) {
    long revision = program.witness().terminal().revision();
    long quietAt = program.after(quiet);
    while (program.read(Math.min(deadline, quietAt), Wait.JUST_WATCHING)) {
      long latest = program.witness().terminal().revision();
      if (latest != revision) {
        revision = latest;
        quietAt = program.after(quiet);
      }
    }
    return program.ended() || quietAt <= deadline;
  }

  private BooleanSupplier test(Condition condition) {
    if (condition instanceof Condition.ScreenContains shown) {
      return () -> program.screen().text().contains(shown.text());
    } else if (condition instanceof Condition.NotContains gone) {
      return () -> !program.screen().text().contains(gone.text());
    } else if (condition instanceof Condition.ScreenMatches matches) {
      Regex regex = Regex.of(matches.pattern());
      return () -> regex.isFoundIn(program.screen().text());
    } else if (condition instanceof Condition.CursorAt at) {
      return () ->
          program.screen().cursor().row() == at.row()
              && program.screen().cursor().col() == at.col();
    }
    return program::ended;
  }

  private String describe(Condition condition) {
    if (condition instanceof Condition.ScreenContains shown) {
      return judge.quote(shown.text()) + " to appear";
    } else if (condition instanceof Condition.NotContains gone) {
      return judge.quote(gone.text()) + " to go";
    } else if (condition instanceof Condition.ScreenMatches matches) {
      return "a match of " + judge.quote(matches.pattern());
    } else if (condition instanceof Condition.CursorAt at) {
      return "the cursor to reach " + Judge.place(at.row(), at.col());
    }
    return condition instanceof Condition.ScreenQuiet
        ? "the screen to stop changing"
        : "the program to end";
  }
}
