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
 * at the start of a later line or after a prompt. Type-ahead that the kernel has echoed at the
 * start of a line may be drawn again by a line editor, after its prompt.
 */
final class Echoes {
  /** What a completed line of output turns out to be. */
  enum Verdict {
    OUTPUT,
    ECHO,
    /** It looks like the echo of a write that has not yet returned. */
    UNDECIDED
  }

  private record Found(TypedLines.Line line, int start) {}

  /** How many of the oldest lines are tried, which keeps the cost of an output line constant. */
  private static final int TRIED = 8;

  /** Less text than this is not taken to have filled a row. */
  private static final int NARROWEST_ROW = 16;

  private static final int MAX_TYPE_AHEAD = 4096;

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
    if (echo.start() > text.lineStart()) {
      // The program has got to this line at its prompt, so it will draw no earlier one.
      dropThrough(due, echo.line());
      dropThrough(dueAgain, echo.line());
    } else {
      due.remove(echo.line());
      dueAgain.add(echo.line());
      if (dueAgain.size() > MAX_TYPE_AHEAD) {
        dueAgain.remove();
      }
    }
    remove.accept(echo.start());
    return Verdict.ECHO;
  }

  /**
   * Called at a CR. Before each prompt zsh draws a mark and a row of spaces, and takes them back.
   */
  void dropPromptPadding() {
    int end = text.length() - 2;
    if (end > text.lineStart() && text.holds("\r ", end)) {
      int mark = end - 1;
      while (mark > text.lineStart() && text.charAt(mark) == ' ') {
        mark--;
      }
      if (end - mark > NARROWEST_ROW && "%#".indexOf(text.charAt(mark)) >= 0) {
        remove.accept(mark);
      }
    }
  }

  /** Returns where the text stops being certain, because the rest may be the start of an echo. */
  int certainEnd() {
    Found echo = text.length() == text.lineStart() ? null : find(false);
    return echo == null ? text.length() : echo.start();
  }

  private static boolean mayEcho(TypedLines.Line line) {
    InputMode mode = line.write().mode;
    return mode == null || mode.mayEcho();
  }

  private static void dropThrough(ArrayDeque<TypedLines.Line> queue, TypedLines.Line line) {
    while (!queue.isEmpty() && queue.element().number() <= line.number()) {
      queue.remove();
    }
  }

  private @Nullable Found find(boolean whole) {
    while (!due.isEmpty() && !mayEcho(due.getFirst())) {
      due.removeFirst();
    }
    Found first = due.isEmpty() ? null : findIn(due, false, whole);
    Found second = dueAgain.isEmpty() ? null : findIn(dueAgain, true, whole);
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    return second.line().number() < first.line().number() ? second : first;
  }

  /** Tries the oldest lines, and the newest in case none of those is ever echoed. */
  private @Nullable Found findIn(ArrayDeque<TypedLines.Line> queue, boolean again, boolean whole) {
    Iterator<TypedLines.Line> oldest = queue.iterator();
    for (int i = 0; i <= TRIED && oldest.hasNext(); i++) {
      TypedLines.Line line = i < TRIED ? oldest.next() : queue.getLast();
      int start = mayEcho(line) ? startOf(line.whole(), again, whole) : -1;
      if (start < 0 && line.lastPiece() != null && mayEcho(line)) {
        start = startOf(line.lastPiece(), again, whole);
      }
      if (start >= 0) {
        return new Found(line, start);
      }
    }
    return null;
  }

  private int startOf(TypedLines.Typed keys, boolean again, boolean whole) {
    String wanted = keys.text();
    int end = text.length();
    // Wraps and corrections make an echo longer than its text, but not without bound.
    int from = (int) Math.max(text.lineStart(), end - 4L * wanted.length() - 256);
    int sentAt = text.lineStart() + keys.column();
    boolean sameLine = keys.line() == text.lineNumber();
    int scroll = wanted.length() < NARROWEST_ROW ? -1 : EchoShape.scrollIn(text, from, true);
    if (scroll >= 0 && (!whole || EchoShape.drawsEnd(text, scroll, wanted))) {
      int first = EchoShape.scrollIn(text, from, false);
      return sameLine && sentAt <= first && EchoShape.begins(text, sentAt, first, wanted)
          ? sentAt
          : first;
    }
    if (sameLine && sentAt >= from && sentAt <= end) {
      if ((keys.corrected() && !whole) || fits(sentAt, wanted, whole)) {
        return sentAt;
      }
      from = sentAt + 1;
    }
    for (int at = wanted.isEmpty() ? Math.max(from, end) : from; at <= end; at++) {
      if (wanted.isEmpty() || (at < end && text.charAt(at) == wanted.charAt(0))) {
        boolean allowed =
            at == text.lineStart()
                ? !again
                : again ? afterEditorPrompt(at, whole) : afterPrompt(at, sameLine);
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
        : at < text.length() && EchoShape.begins(text, at, text.length(), wanted);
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
  private boolean afterEditorPrompt(int at, boolean whole) {
    boolean quoted =
        whole
            && at - text.lineStart() == 2
            && !text.lineStyled()
            && ">#".indexOf(text.charAt(at - 2)) >= 0;
    return !quoted && afterPrompt(at, false);
  }
}
