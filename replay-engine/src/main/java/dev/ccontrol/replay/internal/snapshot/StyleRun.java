package dev.ccontrol.replay.internal.snapshot;

import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Neighbouring cells of one style, as a line of a snapshot file: {@code row 2, columns 0-4: bold
 * fg=red}. Columns are those of the masked row.
 *
 * @param last {@link #END} if the run reaches the right edge, which a mask may have moved
 * @param words the attributes and colours; never empty
 */
record StyleRun(int row, int first, int last, List<String> words) {
  static final int END = Integer.MAX_VALUE;

  private static final Pattern LINE =
      Pattern.compile("row (\\d{1,4}), columns (\\d{1,4})-(\\d{1,4}|end): (.+)");
  private static final List<String> COLORS =
      List.of("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white");

  static Optional<StyleRun> parse(String line) {
    Matcher match = LINE.matcher(line);
    return !match.matches()
        ? Optional.empty()
        : Optional.of(
            new StyleRun(
                Integer.parseInt(match.group(1)),
                Integer.parseInt(match.group(2)),
                match.group(3).equals("end") ? END : Integer.parseInt(match.group(3)),
                List.of(match.group(4).split(" ", -1))));
  }

  static List<String> wordsFor(Style style) {
    var words = new ArrayList<String>();
    style.attributes().forEach(attribute -> words.add(attribute.name().toLowerCase(Locale.ROOT)));
    name(style.foreground()).ifPresent(color -> words.add("fg=" + color));
    name(style.background()).ifPresent(color -> words.add("bg=" + color));
    return words;
  }

  private static Optional<String> name(Color color) {
    if (color instanceof Color.Indexed indexed) {
      int index = indexed.index();
      return Optional.of(
          index >= 16
              ? Integer.toString(index)
              : (index >= 8 ? "bright_" : "") + COLORS.get(index % 8));
    }
    return color instanceof Color.Rgb rgb
        ? Optional.of(String.format("#%02x%02x%02x", rgb.red(), rgb.green(), rgb.blue()))
        : Optional.empty();
  }

  /**
   * Returns the words that can be seen on a space. The others depend on whether the program printed
   * the space or skipped it, which differs from one redraw to the next.
   */
  static List<String> visibleOnSpace(List<String> words) {
    return words.contains("inverse")
            || words.contains("underline")
            || words.contains("strikethrough")
        ? words
        : words.stream().filter(word -> word.startsWith("bg=")).toList();
  }

  boolean covers(int cellRow, int col) {
    return cellRow == row && col >= first && col <= last;
  }

  String line() {
    return "row "
        + row
        + ", columns "
        + first
        + "-"
        + (last == END ? "end" : last)
        + ": "
        + String.join(" ", words);
  }
}
