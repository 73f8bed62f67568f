package dev.ccontrol.replay.fs.internal.json;

import de.marhali.json5.Json5Element;
import de.marhali.json5.Json5Options;
import de.marhali.json5.exception.Json5Exception;
import de.marhali.json5.stream.Json5Lexer;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Decodes strings, names and numbers with json5-java. That library is given one token at a time,
 * because on a whole document it loops on an unclosed comment, reads {@code [1 2]} as {@code [12]}
 * and loses comments and positions.
 */
final class Json5Literals {
  private static final Json5Options OPTIONS = new Json5Options(true, false, false, 0);
  private static final int LONGEST_NUMBER = 1000;
  private static final String JSON_WORD = "null|-?\\d+(\\.\\d+)?([eE][+-]?\\d+)?";

  private Json5Literals() {}

  /** Decodes a string that begins at a line. */
  static String string(String quoted, SourceText source, int line) {
    int escape = quoted.indexOf('\\');
    if (escape < 0) {
      return quoted.substring(1, quoted.length() - 1);
    }
    String simple = withSimpleEscapes(quoted, escape);
    if (simple != null) {
      return simple;
    }
    // The lexer is slow, so it is not given the text before the first escape.
    var token = new Token(quoted.substring(0, 1).concat(quoted.substring(escape)));
    try {
      return quoted
          .substring(1, escape)
          .concat(new Json5Lexer(token, OPTIONS).nextValue().getAsString());
    } catch (Json5Exception e) {
      throw source.error(
          line + token.linesRead(),
          "a string has a broken escape; write \\x1b or \\u001b for a character's code, and \\\\"
              + " for a backslash");
    }
  }

  /**
   * Decodes the escapes that tapes are full of, several times as fast as the lexer. Null if there
   * is another.
   */
  private static @Nullable String withSimpleEscapes(String quoted, int firstEscape) {
    var text = new StringBuilder(quoted.length());
    int done = 1;
    for (int at = firstEscape; at >= 0; at = quoted.indexOf('\\', done)) {
      text.append(quoted.substring(done, at));
      done = at + 2;
      char code = quoted.charAt(at + 1);
      int simple = "nrtb\"\\".indexOf(code);
      if (simple >= 0) {
        text.append("\n\r\t\b\"\\".charAt(simple));
      } else if (quoted.startsWith("x1b", at + 1)) {
        text.append('\u001b');
        done += 2;
      } else if (code != '\n') {
        return null;
      }
    }
    return text.append(quoted.substring(done, quoted.length() - 1)).toString();
  }

  /** Decodes a member's name that has no quotes; null if it needs them. */
  static @Nullable String name(String spelling) {
    var lexer = new Json5Lexer(new Token(spelling + ":"), OPTIONS);
    try {
      String name = lexer.nextMemberName();
      return lexer.nextClean() == ':' ? name : null;
    } catch (Json5Exception e) {
      return null;
    }
  }

  /** Decodes a value that has no quotes: a number, a boolean or null. */
  static @Nullable Object word(String text, boolean json5, SourceText source, int line) {
    if (text.length() > LONGEST_NUMBER) {
      throw source.error(line, "a value without quotes is over the limit of 1000 characters");
    }

    if (isSmallWholeNumber(text)) {
      return Long.valueOf(text);
    }
    if (text.equals("true") || text.equals("false")) {
      return Boolean.valueOf(text);
    }
    if (text.startsWith("```")) {
      throw source.error(line, "this is a Markdown code fence; remove it");
    }
    try {
      if (json5 || text.matches(JSON_WORD)) {
        Json5Element value = new Json5Lexer(new Token(text + ","), OPTIONS).nextValue();
        return value.isJson5Null() ? null : narrowed(value.getAsNumber(), text);
      }
    } catch (Json5Exception | NumberFormatException e) {
      // Reported below.
    }
    // The message does not quote the word, which may be a secret that lost its quotes.
    throw source.error(
        line, "a value here is not a number, true, false or null; put text in quotes");
  }

  private static boolean isSmallWholeNumber(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return text.length() == 1 || (text.length() < 19 && text.charAt(0) != '0');
  }

  /** Returns a {@code Long} or {@code Double} where that loses no digit. */
  private static Number narrowed(Number number, String text) {
    if (number instanceof BigInteger whole && whole.bitLength() < Long.SIZE) {
      return whole.longValue();
    }
    if (number instanceof BigDecimal exact) {
      double near = Double.parseDouble(text);
      if (Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(exact) == 0) {
        return near;
      }
    }
    return number;
  }

  /** Replaces {@code StringReader}, whose lock the lexer would take four times for each char. */
  private static final class Token extends Reader {
    private final String text;
    private int next;
    private int mark;

    Token(String text) {
      this.text = text;
    }

    int linesRead() {
      return (int) text.substring(0, next).lines().count() - 1;
    }

    @Override
    public int read() {
      return next < text.length() ? text.charAt(next++) : -1;
    }

    @Override
    public int read(char[] target, int offset, int length) {
      int count = Math.min(length, text.length() - next);
      text.getChars(next, next + count, target, offset);
      next += count;
      return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public boolean markSupported() {
      return true;
    }

    @Override
    public void mark(int limit) {
      mark = next;
    }

    @Override
    public void reset() {
      next = mark;
    }

    @Override
    public void close() {}
  }
}
