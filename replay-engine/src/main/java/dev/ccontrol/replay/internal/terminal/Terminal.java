package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.TerminalEvent;
import dev.ccontrol.replay.text.Bytes;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns a program's output into a {@link Screen}, and answers its queries. Any bytes are accepted,
 * and how they are cut into calls makes no difference. Not thread-safe.
 */
public final class Terminal {
  /** The most rows, and the most columns, that a screen can have. */
  public static final int MAX_SIDE = 1000;

  private final ScreenBuffer buffer;
  private final EventLimiter events;
  private final Interpreter interpreter;
  private final TextDecoder text;
  private final Parser parser;
  private TerminalSize size;
  private @Nullable Screen screen;
  private @Nullable Screen counted;
  private boolean stale;
  private long revision;

  /**
   * Creates a blank terminal. Both listeners are called during {@link #feed}, and must not call
   * back into the terminal.
   *
   * @param replies takes the answers to queries, which belong on the program's input
   * @param events takes up to 100 events of each kind between two calls of {@link #screen()}
   * @throws ReplayException {@code E_CLI_INVALID_ARG} for a size past {@link #MAX_SIDE}
   */
  public Terminal(TerminalSize size, Consumer<Bytes> replies, Consumer<TerminalEvent> events) {
    requireSupported(size);
    this.size = size;
    this.events = new EventLimiter(events);
    buffer = new ScreenBuffer(size.rows(), size.cols());
    interpreter = new Interpreter(buffer, replies, this.events);
    text = new TextDecoder(interpreter);
    parser = new Parser(text, interpreter);
  }

  /** Takes the next piece of the program's output. */
  public void feed(Bytes output) {
    stale = true;
    parser.feed(output);
  }

  void feed(byte[] output, int from, int to) {
    stale = true;
    parser.feed(output, from, to);
  }

  /** Says that the output has ended, so that a character left incomplete shows as U+FFFD. */
  public void endOfOutput() {
    stale = true;
    text.finish();
  }

  /**
   * Changes the size. Rows are cut or padded, not rewrapped.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} for a size past {@link #MAX_SIDE}
   */
  public void resize(TerminalSize newSize) {
    requireSupported(newSize);
    if (!newSize.equals(size)) {
      stale = true;
      size = newSize;
      buffer.resize(size.rows(), size.cols());
    }
  }

  /** Returns what is shown now. Only the rows written to since the last call are built anew. */
  public Screen screen() {
    events.renewAllowance();
    if (screen == null || stale) {
      screen =
          new Screen(
              size,
              buffer.grid().snapshot(),
              buffer.cursor(),
              buffer.onAlternate(),
              interpreter.title(),
              buffer.scrollback.view());

      stale = false;
    }
    return screen;
  }

  /**
   * Takes a {@link #screen()} and returns a number that has grown if its cells or cursor differ
   * from those of the last call. Drawing the same picture again is no change, nor is a new title.
   */
  public long revision() {
    Screen now = screen();
    if (counted != null && !looksTheSame(counted, now)) {
      revision++;
    }
    counted = now;
    return revision;
  }

  /** Returns the modes that {@link Keys} needs. */
  public KeyModes keyModes() {
    return interpreter.keyModes();
  }

  private static boolean looksTheSame(Screen one, Screen other) {
    return one.alternateScreen() == other.alternateScreen()
        && one.cursor().equals(other.cursor())
        && one.content().equals(other.content());
  }

  /** Returns the nearest size that a terminal can have. */
  public static TerminalSize capped(TerminalSize size) {
    return new TerminalSize(Math.min(size.rows(), MAX_SIDE), Math.min(size.cols(), MAX_SIDE));
  }

  /** Throws {@code E_CLI_INVALID_ARG} for a size past {@link #MAX_SIDE}. */
  public static void requireSupported(TerminalSize size) {
    if (size.rows() > MAX_SIDE || size.cols() > MAX_SIDE) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "the screen of a terminal of "
              + size
              + " cannot be read; use at most "
              + MAX_SIDE
              + " rows and "
              + MAX_SIDE
              + " columns");
    }
  }
}
