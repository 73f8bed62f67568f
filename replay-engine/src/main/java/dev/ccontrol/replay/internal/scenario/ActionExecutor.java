package dev.ccontrol.replay.internal.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.internal.scenario.capture.SecretVariables;
import dev.ccontrol.replay.internal.session.RequestedInput;
import dev.ccontrol.replay.internal.session.SessionCore;
import dev.ccontrol.replay.internal.session.WaitKind;
import dev.ccontrol.replay.internal.terminal.Keys;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.text.Bytes;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Performs the actions of scenarios and the driver. They decide what to wait for afterwards. */
final class ActionExecutor {
  /** The least time between SIGTERM and SIGKILL. */
  private static final Duration GRACE = Duration.ofMillis(200);

  /** How long a drawing may go on after a condition has come true in the middle of it. */
  private static final Duration REST_OF_DRAWING = Duration.ofMillis(100);

  private final RunningProgram program;
  private final SessionCore session;
  private final AssertionEvaluator evaluator;
  private final SecretVariables variables;
  private final Duration maxWait;

  ActionExecutor(
      RunningProgram program,
      AssertionEvaluator evaluator,
      SecretVariables variables,
      Duration maxWait) {
    this.variables = variables;
    this.program = program;
    this.session = program.session();
    this.evaluator = evaluator;
    this.maxWait = maxWait;
  }

  static boolean isInput(Action action) {
    return action instanceof Action.Key
        || action instanceof Action.Text
        || action instanceof Action.Paste
        || needsRequest(action)
        || action instanceof Action.Resize;
  }

  /** Returns whether an action leaves it to its caller to collect the output that follows. */
  static boolean collectsOutput(Action action) {
    return isInput(action) || action instanceof Action.Observe;
  }

  /**
   * Performs an action, and returns the deadline at which its timeout runs out.
   *
   * @param mayKill whether a program that outlasts SIGTERM gets SIGKILL
   */
  long perform(Action action, Duration timeout, boolean mayKill) {
    if (action instanceof Action.Key key) {
      program.send(to -> to.send(Keys.encode(key.key(), to.terminal().keyModes())));
    } else if (action instanceof Action.Text text) {
      program.send(to -> to.send(Bytes.utf8(variables.expand(text.text()))));
    } else if (action instanceof Action.Paste paste) {
      program.send(
          to -> to.send(Keys.paste(variables.expand(paste.text()), to.terminal().keyModes())));
    } else if (needsRequest(action)) {
      sendWhenRequested(action, timeout);
    } else if (action instanceof Action.Resize resize) {
      program.send(to -> to.resize(resize.size()));
    } else if (action instanceof Action.Terminate) {
      program.signal(Signal.TERM);
    }
    long deadline = program.deadlineAfter(timeout);
    if (action instanceof Action.Wait wait) {
      await(wait.condition(), capped(timeout), REST_OF_DRAWING);
    } else if (action instanceof Action.Pause pause) {
      program.watchUntil(program.deadlineAfter(capped(pause.duration())), WaitKind.OPTIONAL);
    } else if (action instanceof Action.Terminate && mayKill) {
      program.watchUntil(Math.max(deadline, program.deadlineAfter(GRACE)), WaitKind.REQUIRED);
      program.signal(Signal.KILL);
      program.watchUntil(Long.MAX_VALUE, WaitKind.REQUIRED);
    }
    return deadline;
  }

  /** Returns whether a terminal sends this action only to a program that has asked for it. */
  static boolean needsRequest(Action action) {
    return action instanceof MouseAction || action instanceof Action.Focus;
  }

  /** Waits until such an action can be sent, or the time is up. */
  RequestedInput awaitRequest(Action action, Duration timeout) {
    var input = new RequestedInput(session, action, evaluator::mask);
    program.awaitUntil(input::isDecided, program.deadlineAfter(capped(timeout)), WaitKind.OPTIONAL);
    return input;
  }

  private void sendWhenRequested(Action action, Duration timeout) {
    RequestedInput input = awaitRequest(action, timeout);
    program.catchUp();
    Bytes reports = input.bytes(evaluator::showScreen);
    program.send(to -> to.send(reports));
  }

  private Duration capped(Duration wait) {
    return wait.compareTo(maxWait) > 0 ? maxWait : wait;
  }

  /** Performs a wait, and returns at the moment when its condition holds. */
  void awaitJust(Action.Wait wait, Duration timeout) {
    await(wait.condition(), capped(timeout), Duration.ZERO);
  }

  private void await(Condition condition, Duration timeout, Duration restOfDrawing) {
    long deadline = program.deadlineAfter(timeout);
    if (condition instanceof Condition.ScreenQuiet quiet
        ? program.awaitQuiet(session.terminal()::revision, quiet.duration(), deadline)
        : condition instanceof Condition.Ready
            ? program.awaitReady(deadline)
            : awaitHolding(test(condition), deadline, restOfDrawing)) {
      return;
    }
    String cap = timeout.equals(maxWait) ? ", the most that budgets.max_wait_ms allows," : "";
    String what =
        program.ended()
            ? "the program ended with " + session.exit() + " during the wait"
            : "waited " + TimeUnit.MILLISECONDS.convert(timeout) + " ms" + cap;
    throw new RunError(
            program.ended() ? ErrorCode.E_PROCESS_EXIT : ErrorCode.E_TIMEOUT,
            what + " for " + describe(condition) + evaluator.showScreen(),
            Map.of("condition", condition.type()))
        .toException();
  }

  private boolean awaitHolding(BooleanSupplier test, long deadline, Duration restOfDrawing) {
    Duration rest = test.getAsBoolean() ? Duration.ZERO : restOfDrawing;
    boolean held = program.awaitUntil(test, deadline, WaitKind.REQUIRED);
    if (held) {
      program.awaitPause(Math.min(deadline, program.deadlineAfter(rest)));
    }
    return held;
  }

  private BooleanSupplier test(Condition condition) {
    return condition instanceof Condition.Holds holds
        ? () -> evaluator.holds(holds.assertion())
        : program::ended;
  }

  private String describe(Condition condition) {
    Assertion awaited = condition instanceof Condition.Holds holds ? holds.assertion() : null;
    if (awaited instanceof Assertion.Text text) {
      String quoted = evaluator.quote(text.operand());
      return text.test().takesPattern()
          ? "a match of " + quoted
          : quoted + (text.ofAbsence() ? " to go" : " to appear");
    } else if (awaited instanceof Assertion.CursorAt at) {
      return "the cursor to reach " + AssertionEvaluator.place(at.row(), at.col());
    } else if (condition instanceof Condition.Ready) {
      return "the program to be ready for input";
    }
    return condition instanceof Condition.ScreenQuiet
        ? "the screen to stop changing"
        : "the program to end";
  }
}
