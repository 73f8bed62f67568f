package dev.ccontrol.replay.session;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.session.OutputQueue;
import dev.ccontrol.replay.internal.session.SessionClock;
import dev.ccontrol.replay.internal.terminal.ScreenSearch;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.text.TerminalText;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds a session's errors. The program's output is masked before it is cut or quoted. */
final class SessionErrors {
  private static final int SHOWN_CHARS = 1200;
  private static final int SHOWN_LINES = 15;

  private final String program;
  private final OutputQueue queue;
  private final UnaryOperator<String> mask;

  SessionErrors(String program, OutputQueue queue, UnaryOperator<String> mask) {
    this.program = program;
    this.queue = queue;
    this.mask = mask;
  }

  ReplayException notFound(
      List<Expect> alternatives, Duration timeout, @Nullable String latest, boolean allRead) {
    String hint = "";
    if (allRead && latest != null && !latest.isEmpty()) {
      hint = "\nEarlier calls have read all of this; nothing has come since.";
    } else if (alternatives.stream()
        .anyMatch(
            one ->
                one.pattern != null
                    && one.pattern.pattern().matches("(?s).*(?<!\\^)\\\\r\\\\n.*"))) {
      hint = "\nLines end with \\n alone in the text that is matched; take \\r out of the regex.";
    } else if (!queue.isOver()
        && alternatives.stream().anyMatch(one -> one.kind == Expect.Kind.PROMPT)) {
      hint = "\nIf it ends with a prompt, add that prompt to the known ones or expect its text.";
    }
    String awaited =
        alternatives.stream()
            .filter(one -> one.kind != Expect.Kind.TIMEOUT || alternatives.size() == 1)
            .map(one -> one.describe(mask))
            .collect(Collectors.joining(" or "));
    return unmet(awaited, timeout, lastOutput(latest) + hint);
  }

  /** Says why a wait ended without what it waited for. Both texts are already masked. */
  ReplayException unmet(String awaited, Duration timeout, String evidence) {
    ExitStatus exit = queue.exit();
    if (exit == null && !queue.isClosing()) {
      return new ReplayException(
          ErrorCode.E_TIMEOUT,
          "timed out after "
              + SessionClock.format(timeout)
              + " waiting for "
              + awaited
              + " from "
              + name()
              + ". "
              + evidence);
    }
    String ending =
        queue.isClosing()
            ? "the session of " + name() + " was closed"
            : name() + " ended with " + exit;
    return new ReplayException(
        ErrorCode.E_PROCESS_EXIT, ending + " while waiting for " + awaited + ". " + evidence);
  }

  String lastOutput(@Nullable String latest) {
    if (latest == null) {
      return "It has written " + size(queue.received()) + ", too much to keep and show.";
    }
    if (latest.isEmpty()) {
      return queue.received() == 0 ? "It has written nothing." : "It has written no text to show.";
    }
    String masked = mask.apply(latest);
    int from = Math.max(0, masked.length() - SHOWN_CHARS);
    from += from > 0 && Character.isLowSurrogate(masked.charAt(from)) ? 1 : 0;
    List<String> lines = List.of(masked.substring(from).split("(?<=\n)"));
    return lines.stream()
        .skip(Math.max(0, lines.size() - SHOWN_LINES))
        .map(line -> "\n  " + TerminalText.quote(line))
        .collect(Collectors.joining("", "Last output:", ""));
  }

  /** Wrapped rows are masked as one line, so that a secret cannot slip through at the margin. */
  String show(Screen screen) {
    String shown = mask.apply(ScreenSearch.unwrappedText(screen) + "\n").stripTrailing();
    String heading =
        "The screen ("
            + screen.size()
            + ", cursor at row "
            + screen.cursor().row()
            + ", column "
            + screen.cursor().col()
            + ")";
    return shown.isEmpty()
        ? heading + " is blank."
        : shown
            .lines()
            .map(line -> "\n  |" + line)
            .collect(Collectors.joining("", heading + ":", ""));
  }

  ReplayException notUtf8(Screen screen) {
    return notUtf8Showing(" " + show(screen));
  }

  ReplayException notUtf8(String before) {
    return notUtf8Showing(before.isEmpty() ? "" : " " + lastOutput(before));
  }

  private ReplayException notUtf8Showing(String evidence) {
    return new ReplayException(
        ErrorCode.E_TERMINAL_PARSE,
        name()
            + " wrote bytes that are not UTF-8; run it in a UTF-8 locale, or turn strict UTF-8 off."
            + evidence);
  }

  ReplayException noMatchWithinLimit() {
    return new ReplayException(
        ErrorCode.E_IO,
        name()
            + " wrote "
            + size(queue.limit())
            + " without a match, which is the most that a session keeps unread; take the output in smaller pieces, with read() or an expect per line");
  }

  ReplayException outputLost() {
    return new ReplayException(
        ErrorCode.E_IO,
        name()
            + " wrote more than "
            + size(queue.limit())
            + " that nothing read, which is the most that a session keeps, so that output is gone; read it as it comes");
  }

  private static String size(long bytes) {
    return bytes >= 1 << 20 ? (bytes >> 20) + " MiB" : bytes + " bytes";
  }

  private String name() {
    return mask.apply(program);
  }
}
