package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bytes that xterm sends for a key, a paste or a change of focus. */
public final class Keys {
  // The modifiers, with the values that they have in xterm's sequences.
  private static final int SHIFT = 1;
  private static final int ALT = 2;
  private static final int CTRL = 4;

  private static final String ESC = "\033";
  private static final String CSI = "\033[";
  private static final String SS3 = "\033O";

  private static final Map<String, Integer> MODIFIERS =
      Map.of("shift", SHIFT, "alt", ALT, "ctrl", CTRL);

  /** The keys of a US keyboard that are not letters, and what Shift makes of each. */
  private static final String UNSHIFTED = "`1234567890-=[]\\;',./";

  private static final String SHIFTED = "~!@#$%^&*()_+{}|:\"<>?";

  /** The keys that have a name, each under one of its names. */
  static final List<String> NAMES =
      List.of(
          ("Enter Tab Escape Backspace Space Insert Delete Up Down Left Right Home End PageUp PageDown"
                  + " F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12")
              .split(" "));

  private Keys() {}

  /**
   * Returns what a key, a text or a paste sends before any mode is set; empty for other actions.
   */
  public static String typedBy(Action action) {
    if (action instanceof Action.Key key) {
      return encode(key.key(), KeyModes.INITIAL).text();
    } else if (action instanceof Action.Paste paste) {
      return paste(paste.text(), KeyModes.INITIAL).text();
    }
    return action instanceof Action.Text text ? text.text() : "";
  }

  /**
   * Returns the bytes for a key such as {@code Enter}, {@code q} or {@code Ctrl+Alt+Left}.
   *
   * @throws ReplayException {@code E_PROTOCOL} for an unknown key, naming those that are accepted
   */
  public static Bytes encode(String key, KeyModes modes) {
    String sent = lookUp(key, modes);
    if (sent == null) {
      throw new ReplayException(
          ErrorCode.E_PROTOCOL,
          "unknown key "
              + TerminalText.quote(key)
              + "; use one character, or Enter, Tab, Escape, Esc, Backspace, Space, Insert, Delete,"
              + " Up, Down, Left, Right, Home, End, PageUp, PageDown or F1 to F12, after any of"
              + " Ctrl+, Alt+ and Shift+; send anything longer as text");
    }
    return Bytes.utf8(sent);
  }

  /**
   * Returns the bytes for pasted text, with each line end as CR. If the program asked for brackets,
   * ESC and the one-character CSI are left out, so that the text cannot close the bracket.
   */
  public static Bytes paste(String text, KeyModes modes) {
    String typed = text.replace("\r\n", "\r").replace('\n', '\r');
    return Bytes.utf8(
        modes.bracketedPaste()
            ? InputReports.PASTE_START
                + typed.replace(ESC, "").replace("\u009b", "")
                + InputReports.PASTE_END
            : typed);
  }

  /**
   * Returns the report that the window has gained or lost the focus.
   *
   * @throws ReplayException {@code E_TIMEOUT} if the program has not asked for such reports
   */
  public static Bytes focus(boolean focused, KeyModes modes) {
    if (!modes.focusReports()) {
      throw new ReplayException(
          ErrorCode.E_TIMEOUT,
          "the program has not asked to be told of the focus (mode 1004), so nothing was sent");
    }
    return Bytes.utf8(CSI + (focused ? "I" : "O"));
  }

  private static @Nullable String lookUp(String key, KeyModes modes) {
    int modifiers = 0;
    String name = key;
    for (int plus; (plus = name.indexOf('+')) > 0; name = name.substring(plus + 1)) {
      Integer modifier = MODIFIERS.get(name.substring(0, plus).toLowerCase(Locale.ROOT));
      if (modifier == null || (modifiers & modifier) != 0) {
        return null;
      }
      modifiers |= modifier;
    }
    return name.codePointCount(0, name.length()) == 1
        ? character(name.codePointAt(0), modifiers)
        : named(name, modifiers, modes.applicationCursor() ? SS3 : CSI);
  }

  private static @Nullable String named(String name, int modifiers, String cursorPrefix) {
    return switch (name) {
      case "Enter" -> withAlt("\r", modifiers);
      case "Tab" -> withAlt((modifiers & SHIFT) != 0 ? CSI + "Z" : "\t", modifiers);
      case "Escape", "Esc" -> withAlt(ESC, modifiers);
      case "Backspace" -> withAlt((modifiers & CTRL) != 0 ? "\b" : "\177", modifiers);
      case "Space" -> character(' ', modifiers);
      case "Up" -> lettered(cursorPrefix, 'A', modifiers);
      case "Down" -> lettered(cursorPrefix, 'B', modifiers);
      case "Right" -> lettered(cursorPrefix, 'C', modifiers);
      case "Left" -> lettered(cursorPrefix, 'D', modifiers);
      case "Home" -> lettered(cursorPrefix, 'H', modifiers);
      case "End" -> lettered(cursorPrefix, 'F', modifiers);
      case "Insert" -> numbered(2, modifiers);
      case "Delete" -> numbered(3, modifiers);
      case "PageUp" -> numbered(5, modifiers);
      case "PageDown" -> numbered(6, modifiers);
      case "F1" -> lettered(SS3, 'P', modifiers);
      case "F2" -> lettered(SS3, 'Q', modifiers);
      case "F3" -> lettered(SS3, 'R', modifiers);
      case "F4" -> lettered(SS3, 'S', modifiers);
      case "F5" -> numbered(15, modifiers);
      case "F6" -> numbered(17, modifiers);
      case "F7" -> numbered(18, modifiers);
      case "F8" -> numbered(19, modifiers);
      case "F9" -> numbered(20, modifiers);
      case "F10" -> numbered(21, modifiers);
      case "F11" -> numbered(23, modifiers);
      case "F12" -> numbered(24, modifiers);
      default -> null;
    };
  }

  private static String lettered(String prefix, char letter, int modifiers) {
    return modifiers == 0 ? prefix + letter : CSI + "1;" + (modifiers + 1) + letter;
  }

  private static String numbered(int number, int modifiers) {
    return CSI + number + (modifiers == 0 ? "" : ";" + (modifiers + 1)) + "~";
  }

  private static @Nullable String character(int codePoint, int modifiers) {
    if (Character.getType(codePoint) == Character.SURROGATE) {
      return null;
    }
    int typed = (modifiers & SHIFT) != 0 ? shifted(codePoint) : codePoint;
    if ((modifiers & CTRL) == 0) {
      return withAlt(Character.toString(typed), modifiers);
    }
    int control = control(typed);
    return control >= 0
        ? withAlt(Character.toString(control), modifiers)
        : CSI + "27;" + (modifiers + 1) + ";" + typed + "~"; // xterm's modifyOtherKeys
  }

  private static int shifted(int codePoint) {
    int index = UNSHIFTED.indexOf(codePoint);
    return index >= 0 ? SHIFTED.charAt(index) : Character.toUpperCase(codePoint);
  }

  /** Returns the control character that Ctrl makes of a key, or -1 if there is none. */
  private static int control(int key) {
    if (key >= '@' && key <= '~') {
      return key & 0x1f;
    }
    return switch (key) {
      case ' ', '2' -> 0;
      case '3', '4', '5', '6', '7' -> Ascii.ESC + key - '3';
      case '/', '-' -> 0x1f;
      case '8', '?' -> Ascii.DEL;
      default -> -1;
    };
  }

  private static String withAlt(String sent, int modifiers) {
    return (modifiers & ALT) != 0 ? ESC + sent : sent;
  }
}
