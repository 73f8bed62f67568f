package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a real terminal sends into actions: one for each character, key, paste and gesture of
 * the mouse. A sequence that no key name stands for becomes text. Bytes that are not UTF-8 are
 * dropped, since no action can send them. Not thread-safe.
 */
public final class InputDecoder {
  private static final String CHARACTER =
      "(?:[\\x00-\\x7f]|[\\xc2-\\xdf][\\x80-\\xbf]|[\\xe0-\\xef][\\x80-\\xbf]{2}|[\\xf0-\\xf4][\\x80-\\xbf]{3})";

  /** A control sequence (ECMA-48 5.4), a key after SS3, or a character with or without Alt. */
  private static final Pattern KEY =
      Pattern.compile(
          "\\e\\[[0-?]{0,64}+[ -/]{0,4}+[@-~]|\\eO[@-~]|\\e(?!\\e)" + CHARACTER + "|" + CHARACTER);

  private static final Pattern CUT_SHORT =
      Pattern.compile("(?s)\\e\\[(?:M.{0,2}|[0-?]{1,64})|[\\xc2-\\xf4][\\x80-\\xbf]{0,2}");

  private final MouseGestures gestures = new MouseGestures();
  private final Map<Boolean, Map<String, String>> namesByCursorMode = new HashMap<>();
  private final StringBuilder unread = new StringBuilder();

  /** Returns the actions that this input completes. What is left over waits for the next call. */
  public List<Action> decode(Bytes input, KeyModes modes) {
    String text = unread.append(input.latin1()).toString();
    var actions = new ArrayList<Action>();
    int at = 0;
    for (int end; at < text.length() && (end = endOfUnit(text, at)) >= 0; at = end) {
      Action action = action(text.substring(at, end), modes);
      if (action != null) {
        actions.add(action);
      }
    }
    unread.delete(0, at);
    return actions;
  }

  /** Returns where the paste, report or key at an index ends, or -1 if more of it is to come. */
  private static int endOfUnit(String text, int at) {
    if (text.startsWith(InputReports.PASTE_START, at)) {
      int end = text.indexOf(InputReports.PASTE_END, at);
      return end < 0 ? -1 : end + InputReports.PASTE_END.length();
    }
    int report = InputReports.lengthAt(text, at);
    if (report > 0) {
      return at + report;
    }
    Matcher key = KEY.matcher(text).region(at, text.length());
    boolean found = key.lookingAt();
    if (CUT_SHORT.matcher(text).region(at, text.length()).matches()
        && (found == (text.charAt(at) == Ascii.ESC))) {
      return -1;
    }
    return found ? key.end() : at + 1;
  }

  private @Nullable Action action(String unit, KeyModes modes) {
    MouseReport report = MouseReport.decode(unit, modes.mouse().encoding());
    if (report != null) {
      MouseAction action = gestures.take(report);
      return action == null && modes.mouse().tracking() == MouseModes.PRESSES
          ? gestures.take(new MouseReport(report.code(), report.cell(), true))
          : action;
    }
    Bytes bytes = Bytes.ofLatin1(unit);
    String text = bytes.text();
    if (text.startsWith(InputReports.PASTE_START)) {
      String pasted =
          text.substring(
              InputReports.PASTE_START.length(), text.length() - InputReports.PASTE_END.length());
      return Action.paste(pasted.replace("\r\n", "\n").replace('\r', '\n'));
    }
    String name =
        namesByCursorMode
            .computeIfAbsent(modes.applicationCursor(), unused -> keyNames(modes))
            .get(text);
    return name != null ? Action.key(name) : bytes.isUtf8() ? Action.text(text) : null;
  }

  /** Returns the plainest name of each key that is not text, by what the key sends. */
  private static Map<String, String> keyNames(KeyModes modes) {
    var keys = new ArrayList<String>();
    for (String held :
        List.of("", "Shift+", "Alt+", "Ctrl+", "Ctrl+Shift+", "Alt+Shift+", "Ctrl+Alt+")) {
      Keys.NAMES.forEach(name -> keys.add(held + name));
      if (held.equals("Alt+")) {
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ\\]^_".chars().forEach(key -> keys.add("Ctrl+" + (char) key));
      }
    }
    for (char key = '!'; key <= '~'; key++) {
      keys.add("Alt+" + key);
    }
    var names = new HashMap<String, String>();
    keys.forEach(key -> names.putIfAbsent(Keys.encode(key, modes).text(), key));
    names.remove(" ");
    return names;
  }
}
