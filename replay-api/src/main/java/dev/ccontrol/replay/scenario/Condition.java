package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.time.Duration;
import java.util.List;

/** What a wait waits for. The screen's text is its lines joined by line feeds. */
public sealed interface Condition {
  /** Returns the condition's name in files and messages. */
  default String type() {
    return TypeNames.of(this);
  }

  /** The screen shows this text. */
  static Condition screenContains(String text) {
    return new Holds(Assertion.screenContains(text));
  }

  /** The screen does not show this text. */
  static Condition notContains(String text) {
    return new Holds(Assertion.notContains(text));
  }

  /** The pattern is found on the screen. */
  static Condition screenMatches(String pattern) {
    return new Holds(Assertion.screenMatches(pattern));
  }

  /** The cursor is at this position. */
  static Condition cursorAt(int row, int col) {
    return new Holds(Assertion.cursorAt(row, col));
  }

  /** The screen has not changed for this long. */
  static Condition screenQuiet(Duration duration) {
    return new ScreenQuiet(duration);
  }

  /**
   * The program has dealt with all input and waits for more, or has exited with 0. A crash or a
   * hang fails it. From a tape, it holds wherever the recording went on.
   */
  static Condition ready() {
    return new Ready();
  }

  /** The program has ended. */
  static Condition processExited() {
    return new ProcessExited();
  }

  /**
   * The assertion of the same name holds.
   *
   * @param assertion one of the four that the methods of {@link Condition} make
   */
  record Holds(Assertion assertion) implements Condition {
    /** Refuses any other assertion with {@code E_CLI_INVALID_ARG}, since files cannot hold it. */
    public Holds {
      if (!List.of("screen_contains", "not_contains", "screen_matches", "cursor_at")
          .contains(assertion.type())) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG, assertion.type() + " is not a condition to wait for");
      }
    }

    @Override
    public String type() {
      return assertion.type();
    }
  }

  /**
   * The screen has not changed for a while, or the program has ended.
   *
   * @param duration how long
   */
  record ScreenQuiet(Duration duration) implements Condition {}

  /** The program has ended. */
  record ProcessExited() implements Condition {}

  /** The program waits for input, or has exited with 0. */
  record Ready() implements Condition {}
}
