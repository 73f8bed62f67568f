package dev.ccontrol.replay.internal.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the words in a call that may be paths. Whether anything is there plays no part. */
final class PathNames {
  private static final int LONGEST_PATH = 4096;

  /** An absolute path within a longer text, such as a script, a list or a {@code file:} URL. */
  private static final Pattern EMBEDDED =
      Pattern.compile(
          "(?:(?<=^|[\\s'\"=@:,;(<>])|(?<=file://))/[^/\\s'\":,;()<>|&][^\\s'\":,;()<>|&]*+");

  /** A command of sqlite3, psql or mysql that takes a file first. */
  private static final Pattern META_COMMAND =
      Pattern.compile(
          "(?m)^\\s*+(?:\\.(?:read|import|open|restore|load)|\\\\(?:ir?|include)|source)(?: +--?\\w++)*+ +['\"]?([^\\s'\";]++)");

  /**
   * A word that may be a path.
   *
   * @param namedBy the flag or variable whose value it is, or the empty string
   */
  record Name(String text, String namedBy) {}

  private PathNames() {}

  /**
   * Returns each argument and value, what follows a {@code =} or {@code @} in it, and the absolute
   * paths within it.
   */
  static List<Name> in(List<String> args, Map<String, String> variables) {
    var names = new ArrayList<Name>();
    String previous = "";
    for (String arg : args) {
      add(arg, previous.startsWith("-") ? previous : "", names);
      boolean joinedToFlag =
          arg.length() > 2
              && arg.charAt(0) == '-'
              && arg.charAt(1) != '-'
              && (arg.length() > 4 || arg.indexOf('/') > 0 || arg.indexOf('.') > 0);
      if (joinedToFlag) {
        addWord(arg.substring(2), arg.substring(0, 2), names);
      }
      Matcher command = META_COMMAND.matcher(arg);
      while (command.find()) {
        addWord(command.group(1), "", names);
      }
      previous = arg;
    }
    variables.forEach((name, value) -> add(value, name, names));
    return names;
  }

  private static void add(String text, String namedBy, List<Name> names) {
    addWord(text, namedBy, names);
    for (int i = 0; text.length() <= LONGEST_PATH && i < text.length(); i++) {
      if (text.charAt(i) == '=' || text.charAt(i) == '@') {
        addWord(text.substring(i + 1), i == 0 ? namedBy : text.substring(0, i), names);
      }
    }
    if (text.indexOf('/', 1) > 0) {
      absoluteIn(text).forEach(path -> addWord(path, namedBy, names));
    }
  }

  private static void addWord(String word, String namedBy, List<Name> names) {
    if (!word.isEmpty() && word.length() <= LONGEST_PATH) {
      names.add(new Name(word, namedBy));
    }
  }

  static List<String> absoluteIn(String text) {
    return EMBEDDED
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(path -> path.length() <= LONGEST_PATH)
        .toList();
  }
}
