package dev.ccontrol.replay.fs.internal.cast;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts between a program with its arguments and the one string of shell that a cast holds. */
final class ShellCommand {
  /** What a shell takes literally outside quotes. */
  private static final String PLAIN = "[\\p{L}\\p{N}_@%+=:,./-]++";

  private static final Pattern PLAIN_WORD = Pattern.compile(PLAIN);
  private static final Pattern ASSIGNMENT = Pattern.compile("\\w+=");

  /** Blanks, or a piece of a word, whose text is in the one group that matched. */
  private static final Pattern PIECE =
      Pattern.compile("[ \\t]++|(" + PLAIN + ")|'([^']*+)'|\"([^\"$`\\\\]*+)\"|\\\\(.)");

  private ShellCommand() {}

  /**
   * Returns the words of a simple command. One that needs a shell becomes {@code sh -c COMMAND}.
   */
  static List<String> split(String command) {
    var words = new ArrayList<StringBuilder>();
    boolean inWord = false;
    Matcher piece = PIECE.matcher(command);
    for (int at = 0; at < command.length(); at = piece.end()) {
      if (!piece.region(at, command.length()).lookingAt()) {
        return List.of("sh", "-c", command);
      }
      String text = textOf(piece);
      if (text != null) {
        if (!inWord) {
          words.add(new StringBuilder());
        }
        words.get(words.size() - 1).append(text);
      }
      inWord = text != null;
    }
    if (words.isEmpty()) {
      return List.of("sh");
    }
    return words.get(0).toString().matches("(?s)(?:.*/)?\\s*")
            || ASSIGNMENT.matcher(words.get(0)).lookingAt()
        ? List.of("sh", "-c", command)
        : words.stream().map(StringBuilder::toString).toList();
  }

  static String join(String program, List<String> args) {
    return Stream.concat(Stream.of(program), args.stream())
        .map(
            word ->
                PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }

  private static @Nullable String textOf(Matcher piece) {
    for (int group = 1; group <= piece.groupCount(); group++) {
      if (piece.group(group) != null) {
        return piece.group(group);
      }
    }
    return null;
  }
}
