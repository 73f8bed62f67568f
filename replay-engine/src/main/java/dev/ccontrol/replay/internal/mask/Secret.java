package dev.ccontrol.replay.internal.mask;

import org.jspecify.annotations.Nullable;

/**
 * A value to mask.
 *
 * @param kind how it was recognized
 * @param env the variable that held it, if one did
 * @param before for a short value found within a word, the text before it there; else empty
 * @param after likewise, the text after it
 */
record Secret(String value, String kind, @Nullable String env, String before, String after) {
  /** Shorter values are masked only as whole words, and where they were found. */
  static final int LONG = 8;

  Secret(String value, String kind, @Nullable String env) {
    this(value, kind, env, "", "");
  }

  static boolean isWordChar(char c) {
    return c < 0x80 && (c == '_' || Character.isLetterOrDigit(c));
  }

  static boolean isWholeWord(String text, int start, int end) {
    return (start == 0 || !isWordChar(text.charAt(start - 1)))
        && (end == text.length() || !isWordChar(text.charAt(end)));
  }

  @Override
  public String toString() {
    return "Secret[" + kind + "]";
  }
}
