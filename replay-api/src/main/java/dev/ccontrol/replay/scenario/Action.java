package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.launch.TerminalSize;
import java.time.Duration;
import java.util.Set;

/** Something done to a running program. */
public sealed interface Action
    permits Action.Key,
        Action.Text,
        Action.Paste,
        Action.Focus,
        MouseAction,
        Action.Resize,
        Action.Observe,
        Action.Wait,
        Action.Pause,
        Action.Terminate {
  /** How long something is waited for when no timeout is given. */
  Duration WAIT_TIMEOUT = Duration.ofSeconds(5);

  /** Returns the action's name in files and messages. */
  default String type() {
    return TypeNames.of(this);
  }

  /** Returns the time that the action gets when none is given. */
  default Duration defaultTimeout() {
    return this instanceof Wait ? WAIT_TIMEOUT : Duration.ofMillis(200);
  }

  /** Presses a key, such as {@code Enter}, {@code Ctrl+C} or {@code q}. */
  static Action key(String key) {
    return new Key(key);
  }

  /** Types text as it is. */
  static Action text(String text) {
    return new Text(text);
  }

  /** Pastes text. */
  static Action paste(String text) {
    return new Paste(text);
  }

  /** Tells the program that its window has gained or lost the focus. */
  static Action focus(boolean focused) {
    return new Focus(focused);
  }

  /** Clicks the left button once. */
  static MouseAction click(Target at) {
    return new MouseAction.Click(at, MouseAction.Button.LEFT, 1, Set.of());
  }

  /** Clicks the left button twice. */
  static MouseAction doubleClick(Target at) {
    return new MouseAction.Click(at, MouseAction.Button.LEFT, 2, Set.of());
  }

  /** Drags with the left button. */
  static MouseAction drag(Target from, Target to) {
    return new MouseAction.Drag(from, to, MouseAction.Button.LEFT, Set.of());
  }

  /** Turns the wheel by this many steps, over the middle of the screen. */
  static MouseAction scroll(MouseAction.Direction direction, int count) {
    return new MouseAction.Scroll(direction, count, null, Set.of());
  }

  /** Moves the mouse with no button down. */
  static MouseAction hover(Target at) {
    return new MouseAction.Hover(at, Set.of());
  }

  /** Changes the terminal's size. */
  static Action resize(int rows, int cols) {
    return new Resize(new TerminalSize(rows, cols));
  }

  /** Only looks. */
  static Action observe() {
    return new Observe();
  }

  /** Waits for a condition. */
  static Action waitFor(Condition condition) {
    return new Wait(condition);
  }

  /** Lets time pass. */
  static Action pause(Duration duration) {
    return new Pause(duration);
  }

  /** Ends the program. */
  static Action terminate() {
    return new Terminate();
  }

  /**
   * Presses a key.
   *
   * @param key its name
   */
  record Key(String key) implements Action {}

  /**
   * Types text.
   *
   * @param text sent as UTF-8, with line ends unchanged
   */
  record Text(String text) implements Action {}

  /**
   * Pastes text as a terminal does, in brackets if the program has asked for them.
   *
   * @param text its line ends are sent as CR
   */
  record Paste(String text) implements Action {}

  /**
   * Reports a change of focus. It waits for up to its timeout until the program has asked for such
   * reports, and is otherwise {@code E_TIMEOUT}.
   *
   * @param focused true if the window gains the focus, false if it loses it
   */
  record Focus(boolean focused) implements Action {}

  /**
   * Changes the terminal's size.
   *
   * @param size at most {@link #MAX_SIZE} each way
   */
  record Resize(TerminalSize size) implements Action {
    /** The most rows, and the most columns. */
    public static final int MAX_SIZE = 500;

    /** Refuses too large a size with {@code E_CLI_INVALID_ARG}. */
    public Resize {
      RunSpec.requireFit(size, MAX_SIZE);
    }
  }

  /** Sends nothing and collects output. */
  record Observe() implements Action {}

  /**
   * Waits. Fails with {@code E_TIMEOUT}, or with {@code E_PROCESS_EXIT} if the program ends first.
   *
   * @param condition what is waited for
   */
  record Wait(Condition condition) implements Action {}

  /**
   * Lets time pass, or less if the program ends.
   *
   * @param duration how long
   */
  record Pause(Duration duration) implements Action {
    @Override
    public String type() {
      return "wait";
    }
  }

  /**
   * Sends SIGTERM to the process group, and SIGKILL if the program outlasts the timeout, unless a
   * later step still has input for it.
   */
  record Terminate() implements Action {}
}
