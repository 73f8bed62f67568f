package dev.ccontrol.replay.internal.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.TerminalText;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A pattern of a scenario or policy, searched by RE2/J in linear time. Thread-safe. */
public final class LinearRegex {
  private static final int MAX_BYTES = 1000;
  private static final Pattern REFERENCE = Pattern.compile("\\$(?:\\$|\\{([^}]*)\\}|(\\w+))");

  private final Pattern pattern;

  /** The same for {@link PaddedText}; null if the pattern has no word boundary. */
  private final @Nullable Pattern padded;

  private LinearRegex(Re2Translator translated) {
    this.pattern = Pattern.compile(translated.result());
    this.padded = translated.hasWordBoundary() ? Pattern.compile(translated.padded()) : null;
  }

  /** Compiles a pattern, or throws {@code E_PROTOCOL} with the reason. */
  public static LinearRegex of(String pattern) {
    if (pattern.getBytes(UTF_8).length > MAX_BYTES) {
      throw new ReplayException(
          ErrorCode.E_PROTOCOL, "the pattern is longer than " + MAX_BYTES + " bytes");
    }
    try {
      return new LinearRegex(new Re2Translator(pattern));
    } catch (PatternSyntaxException e) {
      throw unusable(pattern, e.getDescription());
    } catch (IllegalArgumentException e) {
      throw unusable(pattern, e.getMessage());
    }
  }

  private static ReplayException unusable(String pattern, @Nullable String reason) {
    return new ReplayException(
        ErrorCode.E_PROTOCOL, TerminalText.quote(pattern) + " is not a usable pattern: " + reason);
  }

  public boolean isFoundIn(String text) {
    return new Search(text).next();
  }

  /** Returns the indexes of the chars that lie in a match. */
  public BitSet matchedChars(String text) {
    var matched = new BitSet();
    int passed = 0;
    int index = 0;
    for (var search = new Search(text); search.next(); ) {
      int start = index + search.text(passed, search.match.start()).length();
      passed = search.match.end();
      index = start + search.text(search.match.start(), passed).length();
      matched.set(start, index);
    }
    return matched;
  }

  /**
   * Replaces every match. {@code $1}, {@code $name}, <code>${name}</code> and {@code $$} are
   * expanded, an unknown group is empty, and a backslash is itself.
   */
  public String replaceAll(String text, String replacement) {
    var search = new Search(text);
    var out = new StringBuilder();
    int copied = -1;
    for (Matcher match = search.match; search.next(); ) {
      if (match.end() != copied) { // An empty match right after another does not count.
        out.append(search.text(Math.max(0, copied), match.start()));
        expand(replacement, search, out);
        copied = match.end();
      }
    }
    return out.append(search.text(Math.max(0, copied), search.searched.length())).toString();
  }

  private void expand(String replacement, Search search, StringBuilder out) {
    int copied = 0;
    for (Matcher reference = REFERENCE.matcher(replacement); reference.find(); ) {
      String name = reference.group(1) != null ? reference.group(1) : reference.group(2);
      out.append(replacement, copied, reference.start());
      out.append(name == null ? "$" : search.group(name));
      copied = reference.end();
    }
    out.append(replacement, copied, replacement.length());
  }

  /** One search of a text, which is padded if its word boundaries need that. */
  private final class Search {
    private final boolean isPadded;
    final String searched;
    final Matcher match;

    Search(String text) {
      isPadded = padded != null && PaddedText.isNeededFor(text);
      searched = isPadded ? PaddedText.pad(text) : text;
      match = (isPadded ? requireNonNull(padded) : pattern).matcher(searched);
    }

    boolean next() {
      while (match.find()) {
        if (!isPadded || PaddedText.isBetweenCharacters(searched, match.start())) {
          return true;
        }
      }
      return false;
    }

    String text(int from, int to) {
      String part = searched.substring(from, to);
      return isPadded ? PaddedText.unpad(part) : part;
    }

    String group(String name) {
      int number =
          name.matches("\\d{1,9}")
              ? Integer.parseInt(name)
              : pattern.namedGroups().getOrDefault(name, Integer.MAX_VALUE);
      return number <= match.groupCount() && match.start(number) >= 0
          ? text(match.start(number), match.end(number))
          : "";
    }
  }
}
