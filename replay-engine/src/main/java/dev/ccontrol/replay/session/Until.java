package dev.ccontrol.replay.session;

import dev.ccontrol.replay.internal.session.SessionClock;
import dev.ccontrol.replay.internal.session.SessionScreen;
import dev.ccontrol.replay.internal.session.WaitKind;
import dev.ccontrol.replay.internal.terminal.ScreenSearch;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.text.TerminalText;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Session#waitFor(Until)} waits for. The screen's text is its rows joined by line
 * feeds. A text or regex is also found across the edge at which a row wrapped. Immutable.
 *
 * <p>A replay draws at once what took a while live. So before {@link #text}, {@link #regex} or
 * {@link #shown} fails, it also tries the screens that were drawn over, of which the latest 260 are
 * kept at 24 by 80.
 */
public final class Until {
  /** Waits, and returns the screen on which the condition held, or null if it never did. */
  interface Wait {
    @Nullable Screen run(Session session, Duration timeout);
  }

  final Wait wait;
  private final Function<UnaryOperator<String>, String> wording;

  private Until(Wait wait, Function<UnaryOperator<String>, String> wording) {
    this.wait = wait;
    this.wording = wording;
  }

  /**
   * With {@code orEarlier}, the screens that were drawn over are tried before the wait gives up.
   */
  private static Wait passes(Predicate<Screen> test, boolean orEarlier) {
    return (session, timeout) ->
        session.core.awaitWithoutReading(
            timeout,
            WaitKind.REQUIRED,
            last -> {
              SessionScreen terminal = session.core.terminal();
              Screen now = session.screen();
              if (test.test(now)) {
                terminal.forgetEarlierScreens();
                return now;
              }
              return last && orEarlier ? terminal.findEarlierScreen(test) : null;
            });
  }

  private static Wait holds(Predicate<Screen> test) {
    return passes(test, false);
  }

  private static Wait appears(Predicate<Screen> test) {
    return passes(test, true);
  }

  /** The screen shows this text, or has shown it since the last input and the last wait. */
  public static Until text(String text) {
    return new Until(
        appears(screen -> ScreenSearch.shows(screen, shown -> shown.contains(text))),
        mask -> TerminalText.quote(mask.apply(text)) + " on the screen");
  }

  /** The screen does not show this text. */
  public static Until textGone(String text) {
    return new Until(
        holds(screen -> !ScreenSearch.shows(screen, shown -> shown.contains(text))),
        mask -> TerminalText.quote(mask.apply(text)) + " to leave the screen");
  }

  /** This regex is found in the screen's text, or was since the last input and the last wait. */
  public static Until regex(Pattern regex) {
    return new Until(
        appears(screen -> ScreenSearch.shows(screen, regex.asPredicate())),
        mask -> "/" + mask.apply(regex.pattern()) + "/ on the screen");
  }

  /** The cursor is at this row and column, counted from 0. */
  public static Until cursorAt(int row, int col) {
    return new Until(
        holds(screen -> screen.cursor().row() == row && screen.cursor().col() == col),
        mask -> "the cursor at row " + row + ", column " + col);
  }

  /** Neither cells nor cursor change for this long, or the program has ended. */
  public static Until quiet(Duration time) {
    SessionClock.requireNotNegative(time);
    return new Until(
        (session, timeout) ->
            session.core.awaitQuiet(session.core.terminal()::revision, time, timeout, time)
                ? session.screen()
                : null,
        mask -> "a screen that stays the same for " + SessionClock.format(time));
  }

  /** The program has ended. */
  public static Until exit() {
    return new Until(
        (session, timeout) -> session.tryAwaitExit(timeout) == null ? null : session.screen(),
        mask -> "the exit");
  }

  /**
   * A test of your own holds. It is run in the waiting thread, at once and after each new output.
   *
   * @param description completes "timed out waiting for"
   */
  public static Until screen(String description, Predicate<Screen> test) {
    return new Until(holds(test), mask -> mask.apply(description));
  }

  /** Like {@link #screen}, for something that appears: it counts as {@link #text} does. */
  public static Until shown(String description, Predicate<Screen> test) {
    return new Until(appears(test), mask -> mask.apply(description));
  }

  String describe(UnaryOperator<String> mask) {
    return wording.apply(mask);
  }

  @Override
  public String toString() {
    return describe(UnaryOperator.identity());
  }
}
