package dev.ccontrol.replay.internal.snapshot;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The content of a snapshot file: a heading, the rows, and perhaps the styles. It holds no white
 * space at the end of a row or of the file, so editors and git cannot change its meaning.
 *
 * @param rows one for each row of the screen
 * @param styles null if they are not compared
 */
record SnapshotText(int cols, List<String> rows, @Nullable List<StyleRun> styles) {
  private static final Pattern HEADING =
      Pattern.compile("\\uFEFF?ccontrol snapshot, (\\d{1,4}) rows, (\\d{1,4}) columns");
  private static final String STYLES = "styles:";

  /**
   * Reads a file's text.
   *
   * @throws IllegalArgumentException with the line that is wrong
   */
  static SnapshotText parse(String text) {
    List<String> lines = text.lines().map(SnapshotText::trimmed).toList();
    Matcher heading = HEADING.matcher(lines.isEmpty() ? "" : lines.get(0));
    if (!heading.matches()) {
      throw new IllegalArgumentException(
          "line 1 is not a heading such as \"ccontrol snapshot, 24 rows, 80 columns\"");
    }
    var rows = new ArrayList<String>();
    int height = Integer.parseInt(heading.group(1));
    for (int i = 1; i <= height; i++) {
      rows.add(i < lines.size() ? lines.get(i) : "");
    }
    List<StyleRun> styles = null;
    for (int i = height + 1; i < lines.size(); i++) {
      Optional<StyleRun> run = StyleRun.parse(lines.get(i));
      if (styles == null && lines.get(i).equals(STYLES)) {
        styles = new ArrayList<>();
      } else if (styles != null && run.isPresent()) {
        styles.add(run.get());
      } else if (!lines.get(i).isEmpty()) {
        throw new IllegalArgumentException(
            "line " + (i + 1) + " is neither one of the " + height + " rows nor a style");
      }
    }
    return new SnapshotText(Integer.parseInt(heading.group(2)), rows, styles);
  }

  /** Removes white space from the end, including the no-break space that some editors remove. */
  static String trimmed(String line) {
    int end = line.length();
    while (end > 0
        && (Character.isWhitespace(line.charAt(end - 1))
            || Character.isSpaceChar(line.charAt(end - 1)))) {
      end--;
    }
    return line.substring(0, end);
  }

  String size() {
    return rows.size() + " rows, " + cols + " columns";
  }

  boolean isBlank() {
    return rows.stream().allMatch(String::isEmpty);
  }

  String format() {
    var lines = new ArrayList<String>(List.of("ccontrol snapshot, " + size()));
    lines.addAll(rows);
    if (styles != null) {
      lines.add(STYLES);
      styles.forEach(run -> lines.add(run.line()));
    }
    return String.join("\n", lines).stripTrailing() + "\n";
  }
}
