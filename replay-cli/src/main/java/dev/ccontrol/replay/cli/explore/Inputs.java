package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.text.TerminalText;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes, names and compares the texts, keys and resizes that are sent to a program. */
final class Inputs {
  static final Action ENTER = Action.key("Enter");
  static final Action CTRL_C = Action.key("Ctrl+C");
  static final Action CTRL_D = Action.key("Ctrl+D");

  /** A line and a key that mean nothing, so that what they bring about needs no certain input. */
  static final Action ANY_LINE = line("_");

  static final Action ANY_KEY = Action.key("_");

  private static final Pattern COMMAND =
      Pattern.compile("([.:/\\\\]?[A-Za-z][\\w-]{0,23})(?:[ (].*)?");
  private static final int MAX_SHOWN = 60;

  private Inputs() {}

  static Action line(String text) {
    return Action.text(text + "\r");
  }

  /** Returns the text of a line without its Enter, or null for any other input. */
  static @Nullable String lineOf(Action input) {
    return input instanceof Action.Text text && text.text().endsWith("\r")
        ? text.text().substring(0, text.text().length() - 1)
        : null;
  }

  /**
   * Returns how long to wait before the next input. A key that follows Escape at once reads as Alt
   * and that key.
   */
  static Duration pauseAfter(Action input) {
    return Duration.ofMillis(input.equals(Action.key("Escape")) ? 60 : 0);
  }

  /** Returns what inputs have in common that differ only in their arguments or their size. */
  static String command(Action input) {
    String line = lineOf(input);
    if (line == null) {
      return input instanceof Action.Resize ? "any resize" : describe(input);
    }
    Matcher command = COMMAND.matcher(line.strip());
    if (command.matches()) {
      return command.group(1);
    }
    return line.length() > MAX_SHOWN || line.startsWith("__")
        ? "any long line"
        : line.replaceAll("-?\\d+", "0").replaceAll("\\P{ASCII}+", "é");
  }

  static Action withoutArguments(Action input) {
    String line = lineOf(input);
    return line == null ? input : line(line.strip().replaceFirst("\\s.*", ""));
  }

  static String describe(List<Action> inputs) {
    return inputs.isEmpty()
        ? "no input"
        : inputs.stream().map(Inputs::describe).collect(Collectors.joining(", "));
  }

  /** Returns a line in quotes, a key by its name, or a resize with its size. */
  static String describe(Action input) {
    if (input instanceof Action.Key key) {
      return "key " + key.key();
    } else if (input instanceof Action.Resize resize) {
      return "resize to " + resize.size().rows() + "x" + resize.size().cols();
    }
    String line = lineOf(input);
    if (line == null) {
      return "keys " + TerminalText.quote(((Action.Text) input).text());
    }
    int length = line.codePointCount(0, line.length());
    return length <= MAX_SHOWN
        ? TerminalText.quote(line)
        : TerminalText.quote(line.substring(0, line.offsetByCodePoints(0, MAX_SHOWN / 2)))
            + "... ("
            + length
            + " characters)";
  }
}
