package dev.ccontrol.replay.internal.storage.tools;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.ccontrol.replay.internal.launch.match.LaunchMatcher;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Writes conversations as lines for a person, and compares them. */
final class TranscriptFormatter {
  private static final int CONTEXT = 3;

  /**
   * The diff algorithm is quadratic in the lines that differ, so beyond this only the first are
   * shown.
   */
  private static final int MOST_LINES = 2000;

  private TranscriptFormatter() {}

  static String commandLine(TapeMeta meta) {
    var line = new StringBuilder(word(meta.program()));
    for (String arg : meta.args()) {
      line.append(' ').append(word(arg));
    }
    return line.toString();
  }

  private static String word(String text) {
    return text.matches("[\\w@%+=:,./{}-]+")
        ? text
        : "'" + TerminalText.visible(text).replace("'", "'\\''") + "'";
  }

  static String ending(Exchange last) {
    return last.exit() != null ? last.exit().toString() : last.cut() ? "cut" : "open";
  }

  /**
   * Returns the launch, then each exchange under a heading. {@code shown} turns output into lines.
   */
  static List<String> byExchange(
      Tape tape, UnaryOperator<String> normalize, Function<String, List<String>> shown) {
    TapeMeta meta = tape.meta();
    var lines = new ArrayList<String>();
    lines.add("$ " + normalize.apply(commandLine(meta)));
    lines.add("# " + surroundings(meta));
    lines.addAll(FileFormatter.reads(meta));
    for (int i = 0; i < tape.exchanges().size(); i++) {
      Exchange exchange = tape.exchanges().get(i);
      Input input = exchange.input();
      lines.add("[" + i + "] " + (input == null ? "start" : describe(input, normalize)));
      for (Channel channel : Channel.values()) {
        for (String line : shown.apply(normalize.apply(textOf(exchange.bytes(channel))))) {
          lines.add(((channel == Channel.STDERR ? "  ! " : "    ") + line));
        }
      }
      lines.addAll(
          FileFormatter.changes(exchange.files(), text -> shown.apply(normalize.apply(text))));
      if (exchange.exit() != null || exchange.cut()) {
        lines.add("[" + ending(exchange) + "]");
      }
    }
    return lines;
  }

  /** Keeps binary output distinct, which decoding would not. */
  static String textOf(Bytes bytes) {
    if (bytes.isUtf8()) {
      return bytes.text();
    }
    var text = new StringBuilder();
    for (int i = 0; i < bytes.length(); i++) {
      text.append(
          bytes.get(i) < 0x80
              ? Character.toString(bytes.get(i))
              : "<" + Integer.toHexString(bytes.get(i)) + ">");
    }
    return text.toString();
  }

  private static String surroundings(TapeMeta meta) {
    var parts = new ArrayList<String>();
    parts.add(
        meta.pty() != null
            ? "terminal of " + meta.pty()
            : meta.kind() == TapeKind.ANY ? "terminal or pipes" : LaunchMatcher.kindOf(meta));
    if (meta.cwd() != null) {
      parts.add("in " + meta.cwd());
    }
    if (meta.env() != null) {
      meta.env().forEach((name, value) -> parts.add(name + "=" + value));
    }
    if (meta.tag() != null) {
      parts.add("tag " + meta.tag());
    }
    if (meta.scope() != null) {
      parts.add("call " + meta.call() + " of scope " + meta.scope());
    }
    return TerminalText.visible(String.join(", ", parts));
  }

  static String describe(Input input, UnaryOperator<String> normalize) {
    if (input instanceof Input.Line line) {
      return "line " + TerminalText.quote(normalize.apply(line.text()));
    }
    if (input instanceof Input.Raw raw) {
      return "raw " + TerminalText.quote(normalize.apply(textOf(raw.data())));
    }
    if (input instanceof Input.Resize resize) {
      return "resize to " + resize.size();
    }
    return input instanceof Input.Kill kill ? "signal SIG" + kill.signal() : "end of input";
  }

  /** Returns lines without escapes, in which no control character can act on a terminal. */
  static List<String> readable(String output) {
    return TerminalText.withoutEscapes(output)
        .replace("\r", "")
        .lines()
        .map(
            line ->
                line.chars().anyMatch(c -> c != '\t' && Character.isISOControl(c))
                    ? TerminalText.visible(line)
                    : line)
        .toList();
  }

  /** Returns lines that differ whenever the output does: every control character is spelled out. */
  static List<String> exact(String output) {
    return output.isEmpty()
        ? List.of()
        : Arrays.stream(output.split("(?<=\n)", 0)).map(TerminalText::visible).toList();
  }

  static String diff(String firstName, List<String> first, String secondName, List<String> second) {
    int same = 0;
    while (same < first.size()
        && same < second.size()
        && first.get(same).equals(second.get(same))) {
      same++;
    }
    int limit = same + MOST_LINES;
    List<String> a = first.subList(0, Math.min(first.size(), limit));
    List<String> b = second.subList(0, Math.min(second.size(), limit));
    String diff =
        String.join(
            "\n",
            UnifiedDiffUtils.generateUnifiedDiff(
                firstName, secondName, a, DiffUtils.diff(a, b), CONTEXT));
    return Math.max(first.size(), second.size()) > limit
        ? diff + "\n(later lines were not compared)"
        : diff;
  }
}
