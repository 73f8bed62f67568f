package dev.ccontrol.replay.session;

/** Compares what a terminal or line editor drew with the text that was typed. */
final class EchoShape {
  private EchoShape() {}

  /** Returns whether the output from this place to its end draws the text and nothing else. */
  static boolean draws(PlainText output, int from, String typed) {
    if (output.length() - from == typed.length() && output.holds(typed, from)) {
      return true;
    }
    var cells = new StringBuilder();
    int cursor = draw(output, from, cells);
    String wanted = typed.stripTrailing();
    return cells.substring(0, cursor).stripTrailing().equals(wanted)
        || cells.toString().stripTrailing().equals(wanted);
  }

  /** Returns whether the output from this place to its end could go on to draw the text. */
  static boolean begins(PlainText output, int from, String typed) {
    var cells = new StringBuilder();
    int cursor = draw(output, from, cells);
    // The space that forces a wrap is taken back only by the CR that follows it.
    int sure = cursor > 1 && cells.charAt(cursor - 1) == ' ' ? cursor - 1 : cursor;
    return typed.startsWith(cells.substring(0, sure));
  }

  /**
   * Returns the cursor. At the margin a line editor writes a space or the next character, then CR,
   * then writes over it; so a CR in an echo steps back by one, like a backspace.
   */
  private static int draw(PlainText output, int from, StringBuilder cells) {
    int cursor = 0;
    for (int i = from; i < output.length(); i++) {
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
