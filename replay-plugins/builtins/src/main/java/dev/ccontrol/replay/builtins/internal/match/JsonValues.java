package dev.ccontrol.replay.builtins.internal.match;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads JSON (RFC 8259) into values that are equal when they mean the same. */
final class JsonValues {
  private static final int DEEPEST = 200;
  private static final Pattern NUMBER =
      Pattern.compile(
          "-?(?:0|[1-9]\\d{0,999}+)(?:\\.\\d{1,999}+)?(?:[eE][+-]?\\d{1,6}+)?(?![\\w.+-])");

  private enum Literal {
    TRUE,
    FALSE,
    NULL
  }

  private final String text;
  private int at;

  private JsonValues(String text) {
    this.text = text;
  }

  /** Returns the one or more values in a text, or null if it holds anything else. */
  static @Nullable List<Object> parse(String text) {
    var reader = new JsonValues(text);
    var values = new ArrayList<Object>();
    try {
      do {
        values.add(reader.value(0));
        reader.skipSpace();
      } while (reader.at < text.length());
      return values;
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }

  private Object value(int depth) {
    require(depth < DEEPEST);
    if (take("{")) {
      var members = new HashMap<String, Object>();
      while (!take("}")) {
        require((members.isEmpty() || take(",")) && take("\""));
        String name = string();
        require(take(":") && members.put(name, value(depth + 1)) == null);
      }
      return members;
    }
    if (take("[")) {
      var items = new ArrayList<Object>();
      while (!take("]")) {
        require(items.isEmpty() || take(","));
        items.add(value(depth + 1));
      }
      return items;
    }
    if (take("\"")) {
      return string();
    }
    for (Literal literal : Literal.values()) {
      if (take(literal.name().toLowerCase(Locale.ROOT))) {
        return literal;
      }
    }
    Matcher number = NUMBER.matcher(text).region(at, text.length());
    require(number.lookingAt());
    at = number.end();
    return new BigDecimal(number.group()).stripTrailingZeros();
  }

  private String string() {
    var string = new StringBuilder();
    for (char c = next(); c != '"'; c = next()) {
      if (c != '\\') {
        string.append(c);
        continue;
      }
      int escape = "\"\\/bfnrtu".indexOf(next());
      require(escape >= 0);
      string.append(
          escape < 8
              ? "\"\\/\b\f\n\r\t".charAt(escape)
              : (char) HexFormat.fromHexDigits("" + next() + next() + next() + next()));
    }
    return string.toString();
  }

  private char next() {
    require(at < text.length() && text.charAt(at) >= ' ');
    return text.charAt(at++);
  }

  private boolean take(String token) {
    skipSpace();
    boolean found = text.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }

  private void skipSpace() {
    while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException("not JSON");
    }
  }
}
