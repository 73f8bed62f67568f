package dev.ccontrol.replay.internal.regex;

import java.util.ArrayDeque;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a pattern of Rust's dialect for RE2/J, whose {@code \d}, {@code \w}, {@code \s} and
 * {@code \b} know only ASCII. The first three become Unicode classes; for the last, see {@link
 * Padded}.
 */
final class Dialect {
  /** RE2/J expands counted repetitions, so nested ones could fill the memory. */
  private static final long MAX_EXPANDED = 50_000;

  /** RE2/J 1.8 never finishes folding the case of these old Cyrillic forms. */
  private static final int UNFOLDABLE_FROM = 0x1c80;

  private static final int UNFOLDABLE_TO = 0x1c88;

  private static final Map<Character, String> CLASSES =
      Map.of(
          'd', "\\p{Nd}",
          'D', "\\P{Nd}",
          'w', "\\p{L}\\p{M}\\p{Nd}\\p{Nl}\\p{Pc}",
          'W',
              "\\p{No}\\p{Pd}\\p{Ps}\\p{Pe}\\p{Pi}\\p{Pf}\\p{Po}\\p{S}\\p{Z}\\p{C}\\x{1f300}-\\x{1faff}",
          's', "\\t-\\r\\x{85}\\p{Z}",
          'S',
              "\\x00-\\x08\\x0e-\\x1f!-\\x{84}\\x{86}-\\x{9f}\\x{a1}-\\x{167f}\\x{1681}-\\x{1c7f}\\p{L}\\x{1c89}-\\x{1fff}\\x{200b}-\\x{2027}\\x{202a}-\\x{202e}\\x{2030}-\\x{205e}\\x{2060}-\\x{2fff}\\x{3001}-\\x{10ffff}");
  private static final Pattern GROUP = Pattern.compile("\\((?:\\?(?:P?<\\w+>|[a-zA-Z-]*[:)]))?");
  private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,9})(?:,(\\d{0,9}))?\\}");
  private static final Pattern NAMED_CLASS = Pattern.compile("\\\\[pP](?:\\{[^}]*\\}|.)");
  private static final Pattern POSIX_CLASS = Pattern.compile("\\[:\\^?[a-z]+:\\]");
  private static final Pattern HEX =
      Pattern.compile(
          "\\\\(?:[xuU]\\{(\\p{XDigit}{1,6})\\}|x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|U00(\\p{XDigit}{6}))");

  private final String source;
  private final StringBuilder plain = new StringBuilder();
  private final StringBuilder padded = new StringBuilder();
  private final ArrayDeque<Long> openGroups = new ArrayDeque<>();
  private int at;
  private boolean boundaries;
  private boolean foldsCase;
  private long size;
  private long lastSize;

  /** Throws {@link IllegalArgumentException} with the cause for what RE2/J would misread. */
  Dialect(String source) {
    this.source = source;
    while (at < source.length()) {
      token();
    }
  }

  String plain() {
    return plain.toString();
  }

  /** Returns the pattern for {@link Padded} text, or null if it has no word boundaries. */
  @Nullable String padded() {
    return boundaries ? padded.toString() : null;
  }

  private void token() {
    Matcher found;
    if (source.startsWith("(?=", at)
        || source.startsWith("(?!", at)
        || source.startsWith("(?<=", at)
        || source.startsWith("(?<!", at)) {
      throw new IllegalArgumentException("look-around is not supported");
    } else if ((found = take(GROUP)) != null) {
      open(found.group());
    } else if ((found = take(COUNT)) != null) {
      String most =
          found.group(2) == null || found.group(2).isEmpty() ? found.group(1) : found.group(2);
      repeat(Math.max(1, Long.parseLong(most)));
      syntax(found.group());
    } else if (take(")")) {
      lastSize = size - (openGroups.isEmpty() ? 0 : openGroups.pop());
      syntax(")");
    } else if ("|*+?^$".indexOf(source.charAt(at)) >= 0) {
      syntax(String.valueOf(source.charAt(at++)));
    } else if (take("\\A") || take("\\z")) {
      syntax(source.substring(at - 2, at));
    } else if (take("\\b") || take("\\B") || take("\\<") || take("\\>")) {
      boundaries = true;
      syntax(source.charAt(at - 1) == 'B' ? "\\B" : "\\b");
    } else {
      atom(oneCharacter());
    }
  }

  private void open(String group) {
    foldsCase |= group.indexOf('<') < 0 && group.indexOf('i') >= 0;
    if (!group.endsWith(")")) {
      openGroups.push(size);
    }
    syntax(group);
  }

  private void repeat(long times) {
    size += lastSize * (times - 1);
    lastSize *= times;
    if (size > MAX_EXPANDED) {
      throw new IllegalArgumentException(
          "its counted repetitions add up to more than " + MAX_EXPANDED);
    }
  }

  /** Reads what matches exactly one character. */
  private String oneCharacter() {
    if (take(".")) {
      return ".";
    }
    if (take("[")) {
      return bracketed();
    }
    if (take("\\W")) {
      return "[^" + CLASSES.get('w') + "]";
    }
    String named = namedClass();
    if (named != null) {
      return "[" + named + "]";
    }
    int literal = literal();
    return unfoldable(literal, literal) ? "(?-i:" + escaped(literal) + ")" : escaped(literal);
  }

  private String bracketed() {
    var out = new StringBuilder(take("^") ? "[^" : "[");
    do {
      Matcher posix = take(POSIX_CLASS);
      String named = posix != null ? posix.group() : namedClass();
      if (named != null) {
        out.append(named);
      } else if (Stream.of("[", "&&", "--", "~~")
          .anyMatch(operator -> source.startsWith(operator, at))) {
        throw new IllegalArgumentException(
            "nested classes and the operators &&, -- and ~~ are not supported; write \\[ for a bracket");
      } else {
        int low = literal();
        out.append(
            range(
                low,
                !source.startsWith("-]", at) && !source.startsWith("--", at) && take("-")
                    ? literal()
                    : low));
      }
    } while (!take("]"));
    return out.append(']').toString();
  }

  private String range(int low, int high) {
    if (!unfoldable(low, high)) {
      return escaped(low) + "-" + escaped(high);
    }
    if (low >= UNFOLDABLE_FROM || high <= UNFOLDABLE_TO) {
      throw new IllegalArgumentException("a class cannot ignore the case of U+1C80 to U+1C88");
    }
    return range(low, UNFOLDABLE_FROM - 1) + range(UNFOLDABLE_TO + 1, high);
  }

  private boolean unfoldable(int low, int high) {
    return foldsCase && low <= UNFOLDABLE_TO && high >= UNFOLDABLE_FROM;
  }

  private @Nullable String namedClass() {
    for (var shorthand : CLASSES.entrySet()) {
      if (take("\\" + shorthand.getKey())) {
        return shorthand.getValue();
      }
    }
    Matcher named = take(NAMED_CLASS);
    return named == null ? null : named.group();
  }

  private int literal() {
    Matcher hex = take(HEX);
    if (hex != null) {
      return Integer.parseInt(
          IntStream.rangeClosed(1, 4)
              .mapToObj(hex::group)
              .filter(Objects::nonNull)
              .findFirst()
              .orElseThrow(),
          16);
    }
    boolean escape = take("\\");
    if (at == source.length()) {
      throw new IllegalArgumentException(escape ? "it ends in a backslash" : "a [ is never closed");
    }
    int character = source.codePointAt(at);
    at += Character.charCount(character);
    if (!escape || !Character.isLetterOrDigit(character)) {
      return character;
    }
    int control = "afnrtv".indexOf(character);
    if (control < 0) {
      throw new IllegalArgumentException(
          Character.isDigit(character)
              ? "back-references are not supported"
              : "\\" + Character.toString(character) + " is not an escape");
    }
    return "\007\f\n\r\t\013".charAt(control);
  }

  private static String escaped(int character) {
    return "\\x{" + Integer.toHexString(character) + "}";
  }

  private void atom(String atom) {
    plain.append(atom);
    padded.append(Padded.atom(atom));
    size++;
    lastSize = 1;
  }

  private void syntax(String text) {
    plain.append(text);
    padded.append(text);
  }

  private boolean take(String text) {
    boolean there = source.startsWith(text, at);
    at += there ? text.length() : 0;
    return there;
  }

  private @Nullable Matcher take(Pattern pattern) {
    Matcher matcher = pattern.matcher(source).region(at, source.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }
}
