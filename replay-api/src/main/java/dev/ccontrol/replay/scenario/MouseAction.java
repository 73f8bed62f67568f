package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something done with the mouse, and reported in the protocol that the program asked for. {@link
 * Action#click} and its neighbours make the usual ones.
 *
 * <p>The action first waits, for up to its timeout, until the program has asked for such reports
 * and the screen shows the target's text. Otherwise it is {@code E_TIMEOUT}. A cell outside the
 * screen, and a text that stands more than once with no index, are {@code E_PROTOCOL}. An action
 * that fails has sent nothing.
 */
public sealed interface MouseAction extends Action {
  /** The most clicks, or steps of the wheel, in one action. */
  int MAX_COUNT = 1000;

  /** A mouse button. */
  enum Button {
    LEFT,
    MIDDLE,
    RIGHT
  }

  /** A key that is held down meanwhile. */
  enum Modifier {
    SHIFT,
    ALT,
    CTRL
  }

  /** The way that the wheel turns. {@code DOWN} brings later lines into view. */
  enum Direction {
    UP,
    DOWN,
    LEFT,
    RIGHT
  }

  /** Returns the keys that are held down. */
  Set<Modifier> modifiers();

  /** Returns the action in words, such as {@code ctrl+right click on "Open"}. */
  default String describe() {
    return MouseWords.of(this);
  }

  /**
   * Presses and releases a button.
   *
   * @param at where
   * @param button which
   * @param count 2 for a double click
   * @param modifiers the keys that are held down
   */
  record Click(Target at, Button button, int count, Set<Modifier> modifiers)
      implements MouseAction {
    /** Refuses a count outside 1 to {@link #MAX_COUNT} with {@code E_CLI_INVALID_ARG}. */
    public Click {
      requireCount(count);
      modifiers = Set.copyOf(modifiers);
    }
  }

  /**
   * Presses a button, moves along a straight line, and releases it.
   *
   * @param from where the button goes down
   * @param to where it comes up
   * @param button which
   * @param modifiers the keys that are held down
   */
  record Drag(Target from, Target to, Button button, Set<Modifier> modifiers)
      implements MouseAction {
    /** Copies the modifiers. */
    public Drag {
      modifiers = Set.copyOf(modifiers);
    }
  }

  /**
   * Turns the wheel. A program that asked only for alternate scroll gets an arrow key for each
   * step.
   *
   * @param direction which way
   * @param count how many steps
   * @param at where the mouse points; null for the middle of the screen
   * @param modifiers the keys that are held down
   */
  record Scroll(Direction direction, int count, @Nullable Target at, Set<Modifier> modifiers)
      implements MouseAction {
    /** Refuses a count outside 1 to {@link #MAX_COUNT} with {@code E_CLI_INVALID_ARG}. */
    public Scroll {
      requireCount(count);
      modifiers = Set.copyOf(modifiers);
    }
  }

  /**
   * Moves the mouse with no button down.
   *
   * @param at where it comes to rest
   * @param modifiers the keys that are held down
   */
  record Hover(Target at, Set<Modifier> modifiers) implements MouseAction {
    /** Copies the modifiers. */
    public Hover {
      modifiers = Set.copyOf(modifiers);
    }
  }

  private static void requireCount(int count) {
    if (count < 1 || count > MAX_COUNT) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "the count of a click or scroll must be from 1 to " + MAX_COUNT + ", not " + count);
    }
  }
}
