package dev.ccontrol.replay.session;

import java.util.regex.Pattern;

/** Compares what a terminal or line editor drew with the text that was typed. */
final class EchoShape {
  /** On a dumb terminal, readline shows a long line's end behind this instead of wrapping. */
  private static final String SCROLL = "\r<";

  private static final Pattern PADDING = Pattern.compile("(?<! ) ++(?=[^\\x00-\\u10ff])");

  private EchoShape() {}

  /** Returns whether the output from this place to its end draws the text and nothing else. */
  static boolean draws(PlainText output, int from, String typed) {
    if (output.length() - from == typed.length() && output.holds(typed, from)) {
      return true;
    }
    var cells = new StringBuilder();
    int cursor = draw(output, from, output.length(), cells);
    String wanted = unpadded(typed);
    String drawn = unpadded(cells.substring(0, cursor));
    return drawn.equals(wanted)
        || unpadded(cells.toString()).equals(wanted)
        || (output.indexOf("\r", from, output.length()) >= 0
            && drawn.equals(withLastRepeated(wanted)));
  }

  /** Returns whether the output between these places could go on to draw the text. */
  static boolean begins(PlainText output, int from, int to, String typed) {
    var cells = new StringBuilder();
    int cursor = draw(output, from, to, cells);
    String drawn = unpadded(cells.substring(0, cursor));
    if (drawn.isEmpty()) {
      return cursor == 0 || typed.startsWith(" ");
    }
    return withLastRepeated(unpadded(typed)).startsWith(drawn);
  }

  /**
   * Drops the spaces that force a wrap: at the end, and before a wide character that did not fit.
   */
  private static String unpadded(String text) {
    return PADDING.matcher(text.stripTrailing()).replaceAll("");
  }

  /**
   * When a line ends exactly at the margin, readline goes back and draws its last character again.
   */
  private static String withLastRepeated(String text) {
    return text.isEmpty() ? text : text + Character.toString(text.codePointBefore(text.length()));
  }

  /** Returns the first or last place in the rest of the output where a line scrolled, or -1. */
  static int scrollIn(PlainText output, int from, boolean last) {
    int found = -1;
    for (int at = output.indexOf(SCROLL, from, output.length());
        at >= 0;
        at = last ? output.indexOf(SCROLL, at + 1, output.length()) : -1) {
      found = at;
    }
    return found;
  }

  /** Returns whether the output after the scroll at this place draws the end of the text. */
  static boolean drawsEnd(PlainText output, int scroll, String typed) {
    var cells = new StringBuilder();
    int cursor = draw(output, scroll + SCROLL.length(), output.length(), cells);
    // The cut goes by bytes, and may fall inside a character.
    String end = unpadded(cells.substring(0, cursor).replace("\ufffd", ""));
    return !end.isEmpty() && unpadded(typed).endsWith(end);
  }

  /**
   * Returns the cursor. At the margin a line editor writes a space or the next character, then CR,
   * then writes over it; so a CR in an echo steps back by one, like a backspace.
   */
  private static int draw(PlainText output, int from, int to, StringBuilder cells) {
    int cursor = 0;
    for (int i = from; i < to; i++) {
      char c = output.charAt(i);
      if (c == '\b' || c == '\r') {
        boolean repeated = c == '\r' && i > from && output.charAt(i - 1) == '\r';
        cursor = repeated || cursor == 0 ? cursor : cells.offsetByCodePoints(cursor, -1);
      } else if (cursor < cells.length()) {
        cells.setCharAt(cursor++, c);
      } else {
        cells.append(c);
        cursor++;
      }
    }
    return cursor;
  }
}
