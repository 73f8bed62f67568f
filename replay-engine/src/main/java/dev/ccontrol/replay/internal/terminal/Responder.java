package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.screen.TerminalEvent;
import dev.ccontrol.replay.text.Bytes;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Answers a program's queries at little cost. Output waits in a backlog, and the emulator runs only
 * when a query shows up, the terminal is asked for or resized, or the backlog is full. Not
 * thread-safe.
 *
 * <p>A size past {@link Terminal#MAX_SIDE} is an error only for those who ask for the terminal;
 * queries are then answered as by the largest one.
 */
public final class Responder {
  static final int MAX_BACKLOG_BYTES = 1 << 20;

  private final QueryDetector detector = new QueryDetector();
  private final Consumer<Bytes> replies;
  private final Consumer<TerminalEvent> events;
  private TerminalSize size;
  private @Nullable Terminal terminal;
  private byte[] backlog = new byte[0];
  private int waiting;
  private boolean needsEveryLine = true;

  /**
   * Creates a responder that is only for answers: it drops events, and its terminal may lack lines.
   * {@code replies} is called during {@link #feed}.
   */
  public Responder(TerminalSize size, Consumer<Bytes> replies) {
    this(size, replies, event -> {});
    needsEveryLine = false;
  }

  /**
   * Creates a responder whose events come when the emulator runs, at the latest in {@link
   * #terminal()}.
   */
  public Responder(TerminalSize size, Consumer<Bytes> replies, Consumer<TerminalEvent> events) {
    this.size = size;
    this.replies = replies;
    this.events = events;
  }

  /** Takes the next piece of the program's output, and answers any query that ends in it. */
  public void feed(Bytes output) {
    if (detector.feed(output) || output.length() > MAX_BACKLOG_BYTES) {
      catchUp().feed(output);
      return;
    }
    if (output.length() > MAX_BACKLOG_BYTES - waiting) {
      catchUp();
    }
    int needed = waiting + output.length();
    if (needed > backlog.length) {
      backlog = Arrays.copyOf(backlog, Math.min(2 * needed, MAX_BACKLOG_BYTES));
    }
    output.copyInto(backlog, waiting);
    waiting = needed;
  }

  /** Changes the size for the output that follows. */
  public void resize(TerminalSize newSize) {
    catchUp().resize(capped(newSize));
    size = newSize;
  }

  /**
   * Returns the terminal, with all output so far on it. Read it only; output and sizes go through
   * the responder.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} for a size past {@link Terminal#MAX_SIDE}
   */
  public Terminal terminal() {
    Terminal.requireSupported(size);
    return catchUp();
  }

  /** Returns the modes that {@link Keys} needs, whatever the size. */
  public KeyModes keyModes() {
    return catchUp().keyModes();
  }

  private Terminal catchUp() {
    if (terminal == null) {
      terminal = new Terminal(capped(size), replies, events);
    }
    if (waiting > 0) {
      int length = waiting;
      waiting = 0;
      int head = !needsEveryLine && isPlainText(length) ? afterLines(0, 1, length) : length;
      terminal.feed(backlog, 0, head);
      terminal.feed(backlog, Math.max(head, afterLines(length - 1, -1, length)), length);
    }
    return terminal;
  }

  /**
   * Plain lines change no mode, so those in the middle of a long run change no answer: the first
   * ones have already brought the cursor as far down as it goes.
   */
  private boolean isPlainText(int length) {
    for (int i = 0; i < length; i++) {
      int c = backlog[i] & 0xff;
      if (c < ' ' && c != '\r' && c != '\n' && c != '\t') {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns the start of the line that is a screenful away, or the backlog's end in that direction.
   */
  private int afterLines(int from, int direction, int length) {
    int lines = 0;
    for (int at = from; at >= 0 && at < length; at += direction) {
      if (backlog[at] == '\n' && at > 0 && backlog[at - 1] == '\r' && ++lines > size.rows() + 1) {
        return at + 1;
      }
    }
    return direction > 0 ? length : 0;
  }

  private static TerminalSize capped(TerminalSize size) {
    return new TerminalSize(
        Math.min(size.rows(), Terminal.MAX_SIDE), Math.min(size.cols(), Terminal.MAX_SIDE));
  }
}
