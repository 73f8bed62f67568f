package dev.ccontrol.replay.internal.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.TerminalText;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A user's regular expression. Thread-safe. */
public final class Regex {
  private static final int MAX_BYTES = 1000;
  private static final Pattern REFERENCE = Pattern.compile("\\$(?:\\$|\\{([^}]*)\\}|(\\w+))");

  private final Pattern plain;
  private final @Nullable Pattern padded;

  private Regex(Dialect dialect) {
    plain = Pattern.compile(dialect.plain());
    String forPadded = dialect.padded();
    padded = forPadded == null ? null : Pattern.compile(forPadded);
  }

  /**
   * Compiles a pattern.
   *
   * @throws ReplayException {@code E_PROTOCOL} with the cause
   */
  public static Regex of(String pattern) {
    if (pattern.getBytes(UTF_8).length > MAX_BYTES) {
      throw new ReplayException(
          ErrorCode.E_PROTOCOL, "the pattern is longer than " + MAX_BYTES + " bytes");
    }
    try {
      return new Regex(new Dialect(pattern));
    } catch (PatternSyntaxException e) {
      throw invalid(pattern, e.getDescription());
    } catch (IllegalArgumentException e) {
      throw invalid(pattern, e.getMessage());
    }
  }

  private static ReplayException invalid(String pattern, @Nullable String cause) {
    return new ReplayException(
        ErrorCode.E_PROTOCOL, TerminalText.quote(pattern) + " is not a usable pattern: " + cause);
  }

  /** Returns whether the pattern is found anywhere in the text. */
  public boolean isFoundIn(String text) {
    return search(text).next();
  }

  /**
   * Replaces every match. {@code $1}, {@code $name}, <code>${name}</code> and {@code $$} are
   * expanded, an unknown group is empty, and a backslash is itself.
   */
  public String replaceAll(String text, String replacement) {
    Search search = search(text);
    var out = new StringBuilder();
    int copied = -1;
    while (search.next()) {
      if (search.end(0) != copied) { // An empty match right after another does not count.
        out.append(text, Math.max(0, copied), search.start(0));
        expand(replacement, search, text, out);
        copied = search.end(0);
      }
    }
    return out.append(text, Math.max(0, copied), text.length()).toString();
  }

  private void expand(String replacement, Search search, String text, StringBuilder out) {
    Matcher reference = REFERENCE.matcher(replacement);
    int copied = 0;
    while (reference.find()) {
      out.append(replacement, copied, reference.start());
      copied = reference.end();
      String name = reference.group(1) != null ? reference.group(1) : reference.group(2);
      if (name == null) {
        out.append('$');
        continue;
      }
      int group =
          name.matches("\\d{1,9}")
              ? Integer.parseInt(name)
              : plain.namedGroups().getOrDefault(name, Integer.MAX_VALUE);
      if (group <= plain.groupCount() && search.matcher().start(group) >= 0) {
        out.append(text, search.start(group), search.end(group));
      }
    }
    out.append(replacement, copied, replacement.length());
  }

  private Search search(String text) {
    if (padded == null || !Padded.neededFor(text)) {
      return new Search(plain.matcher(text), index -> index);
    }
    Padded wide = Padded.of(text);
    return new Search(padded.matcher(wide.text()), index -> wide.origins()[index]);
  }

  private record Search(Matcher matcher, IntUnaryOperator origin) {
    boolean next() {
      while (matcher.find()) {
        if (start(0) >= 0) {
          return true;
        }
      }
      return false;
    }

    int start(int group) {
      return origin.applyAsInt(matcher.start(group));
    }

    int end(int group) {
      return origin.applyAsInt(matcher.end(group));
    }
  }
}
