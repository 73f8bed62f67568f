package dev.ccontrol.replay.text;

import java.util.HexFormat;

/** Turns what a terminal program wrote into text for matching and for messages. */
public final class TerminalText {
  private TerminalText() {}

  /** Removes escape sequences and keeps everything else. */
  public static String withoutEscapes(String text) {
    if (text.indexOf(0x1b) < 0) {
      return text;
    }
    var scanner = new EscapeScanner();
    var kept = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      if (scanner.isText(text.charAt(i))) {
        kept.append(text.charAt(i));
      }
    }
    return kept.toString();
  }

  /**
   * Spells out control characters and backslashes: {@code \r}, {@code \n}, {@code \t}, {@code
   * \x1b}.
   */
  public static String visible(String text) {
    var shown = new StringBuilder(text.length() + 8);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\\' -> shown.append("\\\\");
        case '\r' -> shown.append("\\r");
        case '\n' -> shown.append("\\n");
        case '\t' -> shown.append("\\t");
        default -> {
          if (OsText.standsForByte(text.codePointAt(i))) {
            shown.append("\\x").append(HexFormat.of().toHexDigits((byte) text.codePointAt(i++)));
          } else if (Character.isISOControl(c)) {
            shown.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
          } else if (reordersText(c)) {
            shown.append("\\u").append(HexFormat.of().toHexDigits(c));
          } else {
            shown.append(c);
          }
        }
      }
    }
    return shown.toString();
  }

  /**
   * Unicode's bidirectional embeddings, overrides and isolates can make text read as other text.
   */
  private static boolean reordersText(char c) {
    return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  }

  /** Returns {@link #visible} text in double quotes. */
  public static String quote(String text) {
    return '"' + visible(text).replace("\"", "\\\"") + '"';
  }
}
