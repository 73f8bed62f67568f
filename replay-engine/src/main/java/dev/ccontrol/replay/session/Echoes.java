package dev.ccontrol.replay.session;

import dev.ccontrol.replay.transport.InputMode;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the echo of each typed line and takes it out of the plain text.
 *
 * <p>It goes by content, not by timing, so that a live run and its replay agree. An echo is the end
 * of an output line, and starts where the output stood when the line was typed or, for type-ahead,
 * at the start of a later line or after a prompt.
 */
final class Echoes {
  /** What a completed line of output turns out to be. */
  enum Verdict {
    OUTPUT,
    ECHO,
    /** It looks like the echo of a write that has not yet returned. */
    UNDECIDED
  }

  /** Where an echo may start. */
  private enum Place {
    /** For the oldest line without an echo. */
    ANYWHERE,
    /** For a later one, in case those before it are never echoed. */
    WHERE_SENT_OR_PROMPT,
    /** For the second echo, by a line editor, of type-ahead that the kernel has echoed. */
    EDITOR_PROMPT
  }

  private record Found(TypedLines.Line line, ArrayDeque<TypedLines.Line> queue, int start) {}

  /** How many of the oldest lines are tried, which keeps the cost of an output line constant. */
  private static final int TRIED = 8;

  private final PlainText text;
  private final Prompts prompts;
  private final IntConsumer remove;
  private final TypedLines typed = new TypedLines();
  private final ArrayDeque<TypedLines.Line> due = new ArrayDeque<>();
  private final ArrayDeque<TypedLines.Line> dueAgain = new ArrayDeque<>();
  private boolean impatient;

  /** {@code remove} is told where an echo starts that runs to the end of the text. */
  Echoes(PlainText text, Prompts prompts, IntConsumer remove) {
    this.text = text;
    this.prompts = prompts;
    this.remove = remove;
  }

  void sent(Inbox.Sent write) {
    if (!write.data.isEmpty()) {
      typed.add(write, text.lineNumber(), text.length() - text.lineStart(), due);
      while (!due.isEmpty() && !mayEcho(due.getLast())) {
        due.removeLast();
      }
    }
  }

  /**
   * Sets whether a write that has not returned is taken to echo, because nobody can wait for it.
   */
  void impatient(boolean impatient) {
    this.impatient = impatient;
  }

  /** Judges the current line, whose line break has come, and removes it if it is an echo. */
  Verdict endLine() {
    Found echo = find(true);
    if (echo == null) {
      return Verdict.OUTPUT;
    }
    if (echo.line().write().mode == null && !impatient) {
      return Verdict.UNDECIDED;
    }
    dropThrough(echo.queue(), echo.line());
    if (echo.queue().equals(due)) {
      if (afterPrompt(echo.start(), true)) {
        // The program has caught up, so no earlier line will be drawn again.
        dueAgain.clear();
      } else {
        dueAgain.add(echo.line());
      }
    }
    remove.accept(echo.start());
    return Verdict.ECHO;
  }

  /** Returns where the text stops being certain, because the rest may be the start of an echo. */
  int certainEnd() {
    Found echo = text.length() == text.lineStart() ? null : find(false);
    return echo == null ? text.length() : echo.start();
  }

  private static void dropThrough(ArrayDeque<TypedLines.Line> queue, TypedLines.Line line) {
    TypedLines.Line dropped;
    do {
      dropped = queue.remove();
    } while (!dropped.equals(line));
  }

  private static boolean mayEcho(TypedLines.Line line) {
    InputMode mode = line.write().mode;
    return mode == null || mode.mayEcho();
  }

  private @Nullable Found find(boolean whole) {
    while (!due.isEmpty() && !mayEcho(due.getFirst())) {
      due.removeFirst();
    }
    Found found =
        dueAgain.isEmpty()
            ? null
            : findIn(dueAgain, Place.EDITOR_PROMPT, Place.EDITOR_PROMPT, whole);
    return found != null || due.isEmpty()
        ? found
        : findIn(due, Place.ANYWHERE, Place.WHERE_SENT_OR_PROMPT, whole);
  }

  private @Nullable Found findIn(
      ArrayDeque<TypedLines.Line> queue, Place first, Place later, boolean whole) {
    Iterator<TypedLines.Line> oldest = queue.iterator();
    for (int i = 0; i <= TRIED && oldest.hasNext(); i++) {
      TypedLines.Line line = i < TRIED ? oldest.next() : queue.getLast();
      Place place = i == 0 ? first : later;
      int start = mayEcho(line) ? startOf(line.whole(), place, whole) : -1;
      if (start < 0 && line.lastPiece() != null && mayEcho(line)) {
        start = startOf(line.lastPiece(), place, whole);
      }
      if (start >= 0) {
        return new Found(line, queue, start);
      }
    }
    return null;
  }

  private int startOf(TypedLines.Typed keys, Place place, boolean whole) {
    String wanted = keys.text();
    int end = text.length();
    // Wraps and corrections make an echo longer than its text, but not without bound.
    int from = (int) Math.max(text.lineStart(), end - 4L * wanted.length() - 256);
    int sentAt = text.lineStart() + keys.column();
    if (keys.line() == text.lineNumber() && sentAt >= from && sentAt <= end) {
      if ((keys.corrected() && !whole) || fits(sentAt, wanted, whole)) {
        return sentAt;
      }
      from = sentAt + 1;
    }
    boolean sameLine = keys.line() == text.lineNumber();
    for (int at = wanted.isEmpty() ? Math.max(from, end) : from; at <= end; at++) {
      if (wanted.isEmpty() || (at < end && text.charAt(at) == wanted.charAt(0))) {
        boolean allowed =
            at == text.lineStart()
                ? place == Place.ANYWHERE
                : place == Place.EDITOR_PROMPT ? afterEditorPrompt(at) : afterPrompt(at, sameLine);
        if (allowed && fits(at, wanted, whole)) {
          return at;
        }
      }
    }
    return -1;
  }

  private boolean fits(int at, String wanted, boolean whole) {
    return whole
        ? EchoShape.draws(text, at, wanted)
        : at < text.length() && EchoShape.begins(text, at, wanted);
  }

  /** A question such as {@code Name: } counts only if asked for: output often looks the same. */
  private boolean afterPrompt(int at, boolean orQuestion) {
    if (at - text.lineStart() >= 2 && text.charAt(at - 1) == ' ') {
      char mark = text.charAt(at - 2);
      if (">$#%".indexOf(mark) >= 0 || (orQuestion && ":?]".indexOf(mark) >= 0)) {
        return true;
      }
    }
    return at > text.lineStart() && prompts.endsAt(text, at);
  }

  /** A bare, unstyled {@code > } or {@code # } is more likely a filter that quotes its input. */
  private boolean afterEditorPrompt(int at) {
    boolean quoted =
        at - text.lineStart() == 2 && !text.lineStyled() && ">#".indexOf(text.charAt(at - 2)) >= 0;
    return !quoted && afterPrompt(at, false);
  }
}
