package dev.ccontrol.replay.internal.snapshot;

import dev.ccontrol.replay.text.TerminalText;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Says where a screen differs from its snapshot. Columns in its words are the screen's own, and the
 * pointer stands under the masked row.
 *
 * @param mask hides the secrets that the snapshot's file may hold
 */
record SnapshotDiff(SnapshotText expected, MaskedScreen actual, UnaryOperator<String> mask) {
  private static final int CONTEXT_ROWS = 2;

  /**
   * The first difference in a row.
   *
   * @param indent its column in the masked row
   * @param note what differs if the text does not, else empty
   */
  private record Difference(int row, int col, int indent, String note) {}

  /** Returns the end of a sentence that begins "the screen differs from its snapshot". */
  String describe() {
    SnapshotText screen = actual.text();
    if (!expected.size().equals(screen.size())) {
      return " in size: the snapshot has " + expected.size() + ", and the screen " + screen.size();
    }
    var differences = new TreeMap<Integer, Difference>();
    for (int row = 0; row < screen.rows().size(); row++) {
      (expected.rows().get(row).equals(screen.rows().get(row)) ? inStyle(row) : inText(row))
          .ifPresent(found -> differences.put(found.row(), found));
    }
    if (differences.isEmpty()) {
      return expected.styles() == null
          ? ", which has no styles"
          : screen.styles() == null
              ? ", which has styles although none are asked for"
              : " in how its styles are listed";
    }
    Difference first = differences.firstEntry().getValue();
    var text =
        new StringBuilder(
            " at row " + first.row() + ", column " + first.col() + " (- snapshot, + screen):");
    for (int row = 0; row < screen.rows().size(); row++) {
      String line = screen.rows().get(row);
      Difference found = differences.get(row);
      if (found != null) {
        if (found.note().isEmpty()) {
          text.append(numbered('-', row, printable(mask.apply(expected.rows().get(row)))));
        }
        text.append(numbered(found.note().isEmpty() ? '+' : '~', row, line))
            .append("\n     | " + " ".repeat(found.indent()) + "^" + found.note());
      } else if (!line.isEmpty()
          && !differences.subMap(row - CONTEXT_ROWS, row + CONTEXT_ROWS + 1).isEmpty()) {
        text.append(numbered(' ', row, line));
      }
    }
    return text.toString();
  }

  static String numbered(char sign, int row, String line) {
    return String.format(Locale.ROOT, "\n%c%3d | %s", sign, row, line).stripTrailing();
  }

  /** A screen holds no control characters, but a file may. */
  private static String printable(String line) {
    return line.chars().anyMatch(Character::isISOControl) ? TerminalText.visible(line) : line;
  }

  private Optional<Difference> inText(int row) {
    int left =
        Arrays.mismatch(
            expected.rows().get(row).toCharArray(), actual.text().rows().get(row).toCharArray());
    String wanted = expected.rows().get(row);
    String shown = actual.text().rows().get(row);
    // Where one row has ended, the difference is the other's next character that is not a space.
    String longer = wanted.length() > shown.length() ? wanted : shown;
    if (left == Math.min(wanted.length(), shown.length())) {
      while (longer.charAt(left) == ' ') {
        left++;
      }
    }
    int indent = 0;
    for (MaskedRow.Piece piece : actual.rows().get(row).pieces()) {
      left -= piece.text().length();
      if (left < 0) {
        return Optional.of(new Difference(row, piece.origin(), indent, ""));
      }
      indent += piece.width();
    }
    return Optional.of(new Difference(row, expected.cols() - 1, indent, ""));
  }

  private Optional<Difference> inStyle(int row) {
    List<StyleRun> runs = expected.styles();
    if (runs == null || actual.text().styles() == null) {
      return Optional.empty();
    }
    int indent = 0;
    for (MaskedRow.Piece piece : actual.rows().get(row).pieces()) {
      int col = indent;
      List<String> wanted =
          runs.stream()
              .filter(run -> run.covers(row, col))
              .findFirst()
              .map(StyleRun::words)
              .orElse(List.of());
      List<String> shown = StyleRun.wordsFor(piece.style());
      if (piece.text().equals(" ")) {
        wanted = StyleRun.visibleOnSpace(wanted);
        shown = StyleRun.visibleOnSpace(shown);
      }
      if (!wanted.equals(shown)) {
        String note = " style: - " + name(wanted) + ", + " + name(shown);
        return Optional.of(new Difference(row, piece.origin(), indent, note));
      }
      indent += piece.width();
    }
    return Optional.empty();
  }

  private static String name(List<String> words) {
    return words.isEmpty() ? "plain" : printable(String.join(" ", words));
  }
}
