package dev.ccontrol.replay.junit;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.text.TerminalText;
import java.lang.reflect.Method;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rewrites the command-line options that a message recommends as calls of {@link ReplayBuilder}.
 */
final class BuilderWording {
  private static final String NOTE =
      "Call builder methods in a ReplayCustomizer, which @UseTapes(customizers = ...) names.";

  /**
   * The user's own text is in quotes or on an indented line, and a whole command stays a command.
   */
  private static final String UNTOUCHED =
      "^ .*|\"(?:\\\\.|[^\"\\\\\n])*+\"|(?:ccontrol [a-z]|mvn |\\./gradlew ).*";

  private static final Pattern OPTION =
      Pattern.compile(
          "(?m)"
              + UNTOUCHED
              + "|([Pp]ass )?(?<![\\w-])--([a-z]+(?:-[a-z]+)*)(?: ('[^'\n]*'|\\S*[^\\s.,;:]))?");

  /** The Java name that some messages put after an option, which would be said twice. */
  private static final Pattern JAVA_NAME =
      Pattern.compile("(--[a-z-]+(?: with its name)?) \\((?:Launch|ReplayBuilder)\\.\\w+\\)");

  /** The options that a message gives with a value, and the enum of that value if it is no text. */
  private static final Map<String, String> VALUE_TYPES =
      Map.ofEntries(
          Map.entry("allow-env", ""),
          Map.entry("ignore-env", ""),
          Map.entry("ignore-args", ""),
          Map.entry("ignore-files", ""),
          Map.entry("match-files", ""),
          Map.entry("stdin-matcher", ""),
          Map.entry("call-order", "MatchOrder"),
          Map.entry("match-order", "MatchOrder"),
          Map.entry("match-cwd", "CwdMode"),
          Map.entry("catch-up", "CatchUp"));

  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "normalize-regex", "builder.normalize(Pattern)",
          "pty", "Launch.withTerminal",
          "pipes", "Launch.withPipes");

  private static final Set<String> METHODS =
      Stream.of(ReplayBuilder.class.getMethods()).map(Method::getName).collect(Collectors.toSet());

  private BuilderWording() {}

  static String of(String message) {
    String text =
        OPTION
            .matcher(JAVA_NAME.matcher(message).replaceAll("$1"))
            .replaceAll(match -> Matcher.quoteReplacement(reworded(match)));
    boolean namesBuilder =
        text.split("builder\\.", -1).length > message.split("builder\\.", -1).length;
    // The command that records the test stays at the end.
    return namesBuilder ? text.replaceFirst("(?=\nTo record this )|\\z", "\n" + NOTE) : text;
  }

  private static String reworded(MatchResult match) {
    String verb = match.group(1);
    String name = match.group(2);
    String next = match.group(3);
    if (name == null) {
      return match.group();
    }
    String rest = next == null ? "" : " " + next;
    if (name.equals("record")) {
      return (verb == null ? "" : verb) + "ccontrol.record" + (next == null ? "" : "=" + next);
    }
    String lead = verb == null ? "" : verb.startsWith("P") ? "Use " : "use ";
    if (OTHER_NAMES.containsKey(name)) {
      return lead + OTHER_NAMES.get(name) + rest;
    }
    String method =
        Pattern.compile("-(.)")
            .matcher(name)
            .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
    if (!METHODS.contains(method)) {
      return match.group();
    }
    String type = name.equals("tag") && verb != null ? "" : VALUE_TYPES.get(name);
    if (type == null || next == null || Set.of("or", "and", "to", "with").contains(next)) {
      return lead + "builder." + method + "(...)" + rest;
    }
    String value =
        type.isEmpty()
            ? TerminalText.quote(next.replaceAll("^'|'$", ""))
            : type + "." + next.toUpperCase(Locale.ROOT);
    return lead + "builder." + method + "(" + value + ")";
  }
}
