package dev.ccontrol.replay.cli.explore;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the commands and keys that a help text or a screen lists. It goes by layout alone. */
final class HelpText {
  /**
   * A command or key with what is said of it.
   *
   * @param name the command's first word, or the key's name
   * @param arguments the words that follow the name, such as {@code FILE} or {@code on|off}
   */
  record Entry(String name, List<String> arguments, String description) {}

  private static final String NAME = "(?:[.:/\\\\]?(?:[a-z][\\w-]*+|[A-Z][A-Z\\d_]*+)|[?!])";
  private static final String ARGUMENT = "(?:[<\\[?{]\\S+|[A-Z][A-Z\\d_]*|\\S+\\|\\S+|\\d+)\\.*";

  private static final Pattern DESCRIBED =
      Pattern.compile(
          "\\s*(?:[-*] )?("
              + NAME
              + ")((?:,? \\S+)*?)(?:\\s{2,}|\\t|:\\s| (?:--?|=|—) )\\s*(\\S.*)");
  private static final Pattern USAGE = Pattern.compile("(" + NAME + ")((?: \\S+){0,4})");
  private static final Pattern LABELLED_LIST =
      Pattern.compile("(?i).*\\b(?:commands?|try|options|keys)\\b[^:]{0,20}:\\s+(\\S.*)");
  private static final Pattern LABEL =
      Pattern.compile("(?i)usage|note|error|warning|examples?|commands?|options|keys|version|or");
  private static final Pattern UNDERLINE = Pattern.compile("\\s*[=-]{4,}\\s*");
  private static final Pattern QUOTED =
      Pattern.compile("(?<!\\w)[\"'`]([^\"'`\\n]{1,24})[\"'`](?!\\w)");
  private static final Pattern WORD =
      Pattern.compile("(?<![\\w.:/\\\\-])[.:/\\\\]?[A-Za-z][A-Za-z_-]{0,23}(?![\\w-])");

  private static final String KEY =
      "(?:\\^|(?i:ctrl|c)[-+])[A-Za-z]|F\\d\\d?|(?i:enter|return|tab|esc|escape|space|backspace|del|delete|up|down|left|right|home|end|pgup|pgdn)"
          + "|[A-Za-z0-9?/+<>=!#@.-]";
  private static final String KEYS = "((?:" + KEY + ")(?:(?:/|, ?| or )(?:" + KEY + "))*)";

  private static final String DESCRIPTION = "([A-Za-z]{2}[^|,;·]*?)(?:\\s\\s|[|,;·]|$)";

  /** The ways to write a key, the first group, and what it does, the second. */
  private static final List<Pattern> KEY_HINTS =
      Stream.of(
              // [q] quit
              "[\\[(<']" + KEYS + "[\\])>']:? (?=" + DESCRIPTION + ")",
              // ^O Write Out ^W Where Is
              "(?<!\\S)(\\^[A-Z]) (?=([A-Z][a-z]+))",
              // (q)uit
              "(?<!\\w)(?=[\\[(]([A-Za-z])[\\])][a-z])(\\S+)",
              // q: quit, q=quit, q - quit, 1) add
              "(?<![\\w'^/+(=-])" + KEYS + "(?:[:=)] ?| [-=] )(?=" + DESCRIPTION + ")",
              // q quit. With more words it is a sentence that begins with "a", and a digit is a
              // count.
              "(?:^\\s*|\\s\\s|[|,;:·] |(?i:press) )(?![\\d.-])"
                  + KEYS
                  + " (?=([A-Za-z]{2}\\S*?(?: \\S+?){0,2}?)(?:\\s\\s|[|,;·]|\\s*$))",
              // q    Quit the program.
              "(?:^\\s*|\\s\\s(?![A-Za-z]{2}))(?![.-])"
                  + KEYS
                  + "\\s\\s+(?=(?:\\S{1,7}\\s\\s+)*([A-Za-z][a-z].*?)(?:\\s\\s|$))")
          .map(Pattern::compile)
          .toList();

  private HelpText() {}

  /** Returns the commands of a table, a list or columns; none unless there are at least two. */
  static List<Entry> commands(String text) {
    var entries = new ArrayList<Entry>();
    boolean underlined = false;
    for (String line : text.lines().filter(each -> each.length() < 1000).toList()) {
      boolean columns = underlined && line.strip().matches(NAME + "(?:\\s{2,}" + NAME + ")*");
      underlined = columns || UNDERLINE.matcher(line).matches();
      if (columns) {
        words(line).forEach(name -> entries.add(new Entry(name, List.of(), "")));
      } else {
        entries.addAll(described(line).map(List::of).orElseGet(() -> listed(line)));
      }
    }
    return names(entries).size() < 2 ? List.of() : entries;
  }

  private static Optional<Entry> described(String line) {
    Matcher row = DESCRIBED.matcher(line);
    if (row.matches()
        && !LABEL.matcher(row.group(1)).matches()
        && !isProse(row.group(2))
        && !(row.group(2).contains("command") && line.contains(":"))) {
      return Optional.of(
          new Entry(row.group(1), split(row.group(2).split(",", -1)[0]), row.group(3)));
    }
    // A row without a description is told from prose by its indent, its first mark or its
    // placeholders.
    Matcher bare = USAGE.matcher(line.strip());
    boolean marked = line.matches("[.:\\\\]\\w.*");
    return bare.lookingAt()
            && (marked
                || (bare.matches()
                    && bare.group(2).matches("( " + ARGUMENT + ")*")
                    && line.matches(" .*|\\S+ .+")))
        ? Optional.of(new Entry(bare.group(1), split(bare.group(2)), ""))
        : Optional.empty();
  }

  private static boolean isProse(String arguments) {
    return arguments.matches(".*[\\w\"')]\\.")
        || (!arguments.startsWith(",")
            && split(arguments).stream().filter(word -> word.matches("[A-Za-z][a-z]+,?")).count()
                > 3);
  }

  /**
   * Reads "Commands: add N, list, quit", also with spaces or bars between them, or with no label.
   */
  private static List<Entry> listed(String line) {
    Matcher labelled = LABELLED_LIST.matcher(line);
    boolean hasLabel = labelled.matches();
    String list = (hasLabel ? labelled.group(1) : line).strip().replaceFirst("(?<=\\w)\\.$", "");
    String separator =
        list.matches(".*([,;]| \\|) .*")
            ? "\\s*(?:[,;]|\\s\\|)\\s+(?:and |or )?| and | or "
            : hasLabel ? "\\s+(?!" + ARGUMENT + "(?:\\s|$))" : "\n";
    var entries = new ArrayList<Entry>();
    for (String item : list.split(separator, -1)) {
      Matcher usage = USAGE.matcher(item);
      if (!usage.matches()
          || isProse(usage.group(2))
          || !(hasLabel || usage.group(2).matches("( " + ARGUMENT + ")*"))) {
        return List.of();
      }
      entries.add(new Entry(usage.group(1), split(usage.group(2)), ""));
    }
    return entries.size() < (hasLabel ? 2 : 3) ? List.of() : entries;
  }

  private static List<String> split(String text) {
    return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+"));
  }

  /**
   * Returns lines that use a command, with 1 for each placeholder and each of its first choices.
   */
  static List<String> uses(Entry command) {
    List<String> lines = List.of(command.name());
    for (String argument : command.arguments()) {
      List<String> values =
          argument.contains("|")
              ? words(argument)
              : argument.matches("[a-z]+") ? List.of(argument, "1") : List.of("1");
      lines =
          lines.stream()
              .flatMap(line -> values.stream().map(value -> line + " " + value))
              .limit(4)
              .toList();
    }
    return lines;
  }

  /** Returns the keys that a screen explains. */
  static List<Entry> keys(String text) {
    return text.lines()
        .flatMap(
            line ->
                KEY_HINTS.stream()
                    .flatMap(hint -> hint.matcher(line).results())
                    .sorted(Comparator.comparingInt(match -> match.start(1))))
        .flatMap(match -> keyEntries(match.group(1), match.group(2)))
        .toList();
  }

  /** Returns the choices of a menu such as "1) add 2) list". */
  static List<Entry> choices(String text) {
    return keys(text).stream().filter(key -> key.name().length() == 1).toList();
  }

  private static Stream<Entry> keyEntries(String keys, String description) {
    return Stream.of(keys.length() == 1 ? new String[] {keys} : keys.split("/|, ?| or "))
        .flatMap(key -> keyName(key).stream())
        .map(name -> new Entry(name, List.of(), description.replaceAll("[\\[\\]()]", "")));
  }

  /**
   * Returns a key's name in scenarios; none for the keys with which the terminal stops a program.
   */
  private static Optional<String> keyName(String written) {
    String lower = written.toLowerCase(Locale.ROOT);
    if (written.length() <= 1) {
      return Optional.of(written).filter(key -> !key.isEmpty());
    } else if (lower.matches("(\\^|c[-+]|ctrl[-+]).")) {
      return Optional.of("Ctrl+" + written.toUpperCase(Locale.ROOT).charAt(written.length() - 1))
          .filter(key -> !key.matches(".*[SZ]"));
    }
    return Optional.of(
            switch (lower) {
              case "return" -> "Enter";
              case "esc" -> "Escape";
              case "del" -> "Delete";
              case "pgup" -> "PageUp";
              case "pgdn" -> "PageDown";
              default -> Character.toUpperCase(lower.charAt(0)) + lower.substring(1);
            })
        .filter(name -> !name.matches("F(0.?|1[3-9]|[2-9].)"));
  }

  /** Returns what stands in quotes on the lines in which a pattern is found. */
  static List<String> quoted(String text, Pattern topic) {
    return text.lines()
        .filter(topic.asPredicate())
        .flatMap(line -> QUOTED.matcher(line).results())
        .map(match -> match.group(1))
        .distinct()
        .toList();
  }

  /** Returns the words without digits, which leaves out most of what differs between runs. */
  static List<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).distinct().toList();
  }

  static List<String> names(List<Entry> entries) {
    return entries.stream().map(Entry::name).distinct().toList();
  }
}
