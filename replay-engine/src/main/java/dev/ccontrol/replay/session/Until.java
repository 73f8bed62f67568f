package dev.ccontrol.replay.session;

import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.text.TerminalText;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * What {@link Session#waitFor(Until)} waits for. The screen's text is its rows joined by line
 * feeds. Immutable.
 */
public final class Until {
  enum Kind {
    /** Something appears. It counts even if it was drawn over before the caller looked. */
    SHOWN,
    /** Something holds for the latest screen. */
    HOLDS,
    QUIET,
    EXIT
  }

  final Kind kind;
  final Predicate<Screen> test;
  final Duration quiet;
  private final Function<UnaryOperator<String>, String> wording;

  private Until(
      Kind kind,
      Predicate<Screen> test,
      Duration quiet,
      Function<UnaryOperator<String>, String> wording) {
    this.kind = kind;
    this.test = test;
    this.quiet = quiet;
    this.wording = wording;
  }

  /** The screen shows this text, or has shown it since the last input and the last wait. */
  public static Until text(String text) {
    return new Until(
        Kind.SHOWN,
        screen -> screen.text().contains(text),
        Duration.ZERO,
        mask -> TerminalText.quote(mask.apply(text)) + " on the screen");
  }

  /** The screen does not show this text. */
  public static Until textGone(String text) {
    return new Until(
        Kind.HOLDS,
        screen -> !screen.text().contains(text),
        Duration.ZERO,
        mask -> TerminalText.quote(mask.apply(text)) + " to leave the screen");
  }

  /** This regex is found in the screen's text, or was since the last input and the last wait. */
  public static Until regex(Pattern regex) {
    return new Until(
        Kind.SHOWN,
        screen -> regex.matcher(screen.text()).find(),
        Duration.ZERO,
        mask -> "/" + mask.apply(regex.pattern()) + "/ on the screen");
  }

  /** The cursor is at this row and column, counted from 0. */
  public static Until cursorAt(int row, int col) {
    return new Until(
        Kind.HOLDS,
        screen -> screen.cursor().row() == row && screen.cursor().col() == col,
        Duration.ZERO,
        mask -> "the cursor at row " + row + ", column " + col);
  }

  /** Neither cells nor cursor change for this long, or the program has ended. */
  public static Until quiet(Duration time) {
    return new Until(
        Kind.QUIET,
        screen -> true,
        Link.checked(time),
        mask -> "a screen that stays the same for " + Failures.spell(time));
  }

  /** The program has ended. */
  public static Until exit() {
    return new Until(Kind.EXIT, screen -> true, Duration.ZERO, mask -> "the exit");
  }

  /**
   * A test of your own holds. It is run in the waiting thread, at once and after each new output.
   *
   * @param description completes "timed out waiting for"
   */
  public static Until screen(String description, Predicate<Screen> test) {
    return new Until(Kind.HOLDS, test, Duration.ZERO, mask -> mask.apply(description));
  }

  /** Like {@link #screen}, for something that appears: it counts as {@link #text} does. */
  public static Until shown(String description, Predicate<Screen> test) {
    return new Until(Kind.SHOWN, test, Duration.ZERO, mask -> mask.apply(description));
  }

  String describe(UnaryOperator<String> mask) {
    return wording.apply(mask);
  }

  @Override
  public String toString() {
    return describe(UnaryOperator.identity());
  }
}
