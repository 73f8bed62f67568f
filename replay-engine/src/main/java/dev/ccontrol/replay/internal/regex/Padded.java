package dev.ccontrol.replay.internal.regex;

import java.util.Arrays;

/**
 * Text in which ASCII's word boundaries fall where Unicode's do. Each character stands between two
 * copies of an ASCII one of its kind (word, line feed or other), behind a mark that keeps a pattern
 * in step.
 *
 * @param origins for each index of the padded text that lies between two characters, the index in
 *     the original; elsewhere -1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to box.
record Padded(String text, int[] origins) {
  private static final char MARK = 0xffff;

  static String atom(String atom) {
    return "(?:(?s:.)\\x{ffff}" + atom + "(?s:.))";
  }

  static boolean neededFor(String text) {
    return text.codePoints().anyMatch(c -> c > 0x7f && isWord(c));
  }

  static Padded of(String original) {
    var text = new StringBuilder();
    int[] origins = new int[original.length() * 4 + 1];
    Arrays.fill(origins, -1);
    for (int i = 0; i < original.length(); i = original.offsetByCodePoints(i, 1)) {
      int c = original.codePointAt(i);
      char kind = isWord(c) ? 'a' : c == '\n' ? '\n' : ' ';
      origins[text.length()] = i;
      text.append(kind).append(MARK).appendCodePoint(c).append(kind);
    }
    origins[text.length()] = original.length();
    return new Padded(text.toString(), origins);
  }

  private static boolean isWord(int c) {
    return switch (Character.getType(c)) {
      case Character.NON_SPACING_MARK,
          Character.COMBINING_SPACING_MARK,
          Character.ENCLOSING_MARK,
          Character.LETTER_NUMBER,
          Character.CONNECTOR_PUNCTUATION ->
          true;
      default -> Character.isLetterOrDigit(c);
    };
  }
}
