package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.transport.Transport;
import java.time.Duration;
import java.util.OptionalLong;

/**
 * What a {@link Transport} can also do if its program is a process on this machine. Thread-safe.
 */
public interface LocalProcess {
  /** What a program on a terminal is doing, with the processes that it started. */
  enum Activity {
    /** It is running, or has input or output on the way. */
    BUSY,
    /** It waits for the terminal, and nothing else will wake it soon. */
    IDLE,
    /** It sleeps, or waits for something else, or cannot be inspected. */
    UNKNOWN
  }

  /** Returns what the program is doing now. A timer counts if it runs out within {@code soon}. */
  default Activity activity(Duration soon) {
    return Activity.UNKNOWN;
  }

  /**
   * On pipes, closes stdin only once the program has read everything and seems to wait for more,
   * and runs {@code beforeEof} just before. If the program ends first, neither happens. Returns at
   * once.
   */
  void sendEofWhenDrained(Runnable beforeEof);

  /**
   * On pipes, returns how many of the bytes written so far the program has taken from its stdin;
   * final once it has ended. Empty where that cannot be told. May be called from inside the
   * listener.
   */
  OptionalLong inputConsumed();

  /**
   * On pipes, returns whether the program has read all that was written and seems to wait for more.
   * True where that cannot be told. Ask from one thread, again and again while it is false.
   */
  boolean waitsForInput();

  /**
   * On pipes, returns whether the program can do nothing until it gets more input: it is one
   * thread, blocked in reading its stdin. False where that cannot be told. A program that still
   * runs is given a moment to get there. May be called from inside the listener.
   */
  default boolean isBlockedOnInput() {
    return false;
  }

  /**
   * If the program has ended by itself, has {@link Transport#close} spare the processes that it
   * left running, as a shell would. A sandbox spares nothing.
   *
   * @return whether one of them still had the program's output open, which is no longer read
   */
  boolean spareBackground();

  /** On pipes, stops reading stdout, so that the program's next write to it fails. */
  default void closeStdout() {}

  /**
   * Returns whether this key would stop the program if a shell had started it on its terminal. That
   * is not so for a program that reads the key, ignores SIGTSTP or runs jobs of its own.
   */
  default boolean suspendsOn(int key) {
    return false;
  }

  /** Stops the program's process group. */
  default void pause() {}

  /**
   * Lets it go on. With {@code redraw} it is sent SIGWINCH, on which programs draw their screen.
   */
  default void resume(boolean redraw) {}

  /**
   * On a terminal, returns whether the program has dealt with all input and waits for more, and the
   * listener has had all its output.
   */
  default boolean isReady() {
    return false;
  }
}
