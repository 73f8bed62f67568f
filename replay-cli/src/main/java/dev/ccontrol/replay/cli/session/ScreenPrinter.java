package dev.ccontrol.replay.cli.session;

import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.screen.Cursor;
import dev.ccontrol.replay.screen.Screen;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints the outcome of a session's command, as text or as JSON. The JSON extends ptybox's. */
public record ScreenPrinter(String session, boolean json, PrintWriter out, PrintWriter err) {
  /** What can be printed beside the lines. */
  public enum Extra {
    CURSOR,
    STYLES,
    SCROLLBACK
  }

  /** Prints the screen and returns 0, or throws the command's error. */
  int print(OpenSession.Outcome outcome, Extra... extras) {
    if (outcome.error() != null) {
      throw outcome.error().toException();
    }
    if (json) {
      Map<String, @Nullable Object> answer = answer(null);
      answer.put("screen", fields(outcome.screen(), List.of(extras)));
      answer.put("busy", outcome.busy());
      answer.put("exit", outcome.exit() == null ? null : fields(outcome.exit()));
      out.println(Adapters.json().compact(answer));
    } else {
      out.print(text(outcome.screen(), List.of(extras)));
      if (outcome.exit() != null) {
        err.println("ccontrol: the program has ended with " + outcome.exit());
        outcome.hint().lines().forEach(err::println);
      } else if (outcome.busy()) {
        err.println(
            "ccontrol: the program is still busy, so this screen may be unfinished; `ccontrol wait` waits for more");
      }
    }
    return 0;
  }

  /** Says that a command without a screen has worked. */
  int done(String message) {
    if (json) {
      out.println(Adapters.json().compact(answer(null)));
    } else {
      err.println(message);
    }
    return 0;
  }

  /** Prints an error as JSON. */
  void failure(ReplayException failure) {
    out.println(Adapters.json().compact(answer(failure)));
  }

  private Map<String, @Nullable Object> answer(@Nullable ReplayException failure) {
    var answer = new LinkedHashMap<String, @Nullable Object>();
    answer.put("ok", failure == null);
    answer.put("session_id", session);
    answer.put("screen", null);
    answer.put("busy", null);
    answer.put("exit", null);
    answer.put("error", failure == null ? null : failure.getMessage());
    return answer;
  }

  private static Map<String, @Nullable Object> fields(ExitStatus exit) {
    var fields = new LinkedHashMap<String, @Nullable Object>();
    fields.put("code", exit.code());
    fields.put("signal", exit.signal() == null ? null : "SIG" + exit.signal().name());
    return fields;
  }

  private static Map<String, Object> fields(Screen screen, List<Extra> extras) {
    var fields = new LinkedHashMap<String, Object>();
    fields.put("lines", screen.lines());
    fields.put("cursor_row", screen.cursor().row());
    fields.put("cursor_col", screen.cursor().col());
    fields.put("cursor_visible", screen.cursor().visible());
    fields.put("rows", screen.size().rows());
    fields.put("cols", screen.size().cols());
    fields.put("alternate_screen", screen.alternateScreen());
    fields.put("title", screen.title());
    if (extras.contains(Extra.STYLES)) {
      fields.put("styles", StyledText.on(screen));
    }
    if (extras.contains(Extra.SCROLLBACK)) {
      fields.put("scrollback", screen.scrollback());
    }
    return fields;
  }

  /** Returns the lines up to the last that is not blank, with the extras. */
  public static String text(Screen screen, List<Extra> extras) {
    var lines =
        new ArrayList<String>(extras.contains(Extra.SCROLLBACK) ? screen.scrollback() : List.of());
    lines.addAll(screen.lines());
    // Padding goes, but the one space after a prompt stays.
    lines.replaceAll(line -> line.endsWith("  ") ? line.stripTrailing() : line);
    while (!lines.isEmpty() && lines.get(lines.size() - 1).isBlank()) {
      lines.remove(lines.size() - 1);
    }
    if (extras.contains(Extra.CURSOR)) {
      Cursor cursor = screen.cursor();
      lines.add(
          "--- cursor: " + cursor.row() + "," + cursor.col() + (cursor.visible() ? "" : " hidden"));
    }
    if (extras.contains(Extra.STYLES)) {
      lines.add("--- styles:");
      StyledText.on(screen).forEach(run -> lines.add(run.toString()));
    }
    return lines.isEmpty() ? "" : String.join("\n", lines) + "\n";
  }
}
