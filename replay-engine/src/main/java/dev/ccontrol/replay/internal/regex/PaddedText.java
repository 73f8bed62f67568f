package dev.ccontrol.replay.internal.regex;

import java.util.regex.Pattern;

/**
 * Lets RE2/J, whose {@code \b} knows only ASCII, find Unicode's word boundaries.
 *
 * <p>Each character of the text is put between two copies of an ASCII character of its kind: "a"
 * for a word character, LF for LF, and a space for the rest. A mark after the first copy shows
 * where a padded character begins. Each character of the pattern is made to match that padding too.
 */
final class PaddedText {
  /** Half a surrogate pair, which decoded output never holds by itself. */
  private static final char MARK = 0xdc00;

  private static final Pattern NON_ASCII_WORD =
      Pattern.compile("[" + Re2Translator.WORD + "&&\\P{ASCII}]");
  private static final Pattern WORD = Pattern.compile("[" + Re2Translator.WORD + "]");
  private static final Pattern PADDED = Pattern.compile("(?s)..(.).");

  private PaddedText() {}

  static boolean isNeededFor(String text) {
    return NON_ASCII_WORD.matcher(text).find();
  }

  /** Pads a pattern that matches exactly one character. */
  static String padPattern(String character) {
    return "(?:(?s:.)\\x{dc00}" + character + "(?s:.))";
  }

  static String pad(String text) {
    var padded = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      char kind = WORD.matcher(Character.toString(c)).matches() ? 'a' : c == '\n' ? '\n' : ' ';
      padded.append(kind).append(MARK).appendCodePoint(c).append(kind);
    }
    return padded.toString();
  }

  static String unpad(String padded) {
    return PADDED.matcher(padded).replaceAll("$1");
  }

  /** Returns false inside a padded character, where an empty pattern matches too. */
  static boolean isBetweenCharacters(String padded, int index) {
    return index == padded.length()
        || (index + 1 < padded.length()
            && padded.charAt(index + 1) == MARK
            && !Character.isHighSurrogate(padded.charAt(index)));
  }
}
