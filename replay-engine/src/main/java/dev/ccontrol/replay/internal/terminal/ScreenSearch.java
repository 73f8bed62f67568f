package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.screen.Row;
import dev.ccontrol.replay.screen.Screen;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds a text on a screen, also where it runs over the right edge. */
public final class ScreenSearch {
  private ScreenSearch() {}

  /**
   * Returns whether the screen's text passes a test, either row by row or with its wrapped rows
   * joined. Where a line wraps depends on such things as the length of a path before it.
   */
  public static boolean shows(Screen screen, Predicate<String> test) {
    return test.test(screen.text())
        || (screen.content().stream().anyMatch(Row::wrapped) && test.test(unwrappedText(screen)));
  }

  /** Returns the screen's text without a line feed where a row wrapped. */
  public static String unwrappedText(Screen screen) {
    return String.join("\n", unwrappedLines(screen));
  }

  /** Returns the first row that is not part of the line which begins at this row. */
  public static int endOfLine(Screen screen, int first) {
    int end = first + 1;
    while (end < screen.content().size() && screen.content().get(end - 1).wrapped()) {
      end++;
    }
    return end;
  }

  /** Returns the screen's rows, with each that wrapped joined to the next. */
  public static List<String> unwrappedLines(Screen screen) {
    var lines = new ArrayList<String>();
    boolean continued = false;
    for (Row row : screen.content()) {
      lines.add(continued ? lines.remove(lines.size() - 1) + row.text() : row.text());
      continued = row.wrapped();
    }
    return lines;
  }

  /**
   * Returns the first cell of each occurrence, in reading order. Occurrences do not overlap, and
   * may run on from a row that wrapped.
   */
  public static List<Target.Cell> find(Screen screen, String text) {
    var shown = new StringBuilder();
    var cellOfChar = new ArrayList<Target.Cell>();
    for (int row = 0; row < screen.content().size(); row++) {
      Row line = screen.content().get(row);
      // A wide character that does not fit leaves the last cell of a wrapped row unwritten.
      int end = line.wrapped() ? shown.length() + line.text().length() : Integer.MAX_VALUE;
      for (int col = 0; col < line.cells().size() && shown.length() < end; col++) {
        shown.append(line.cells().get(col).text());
        while (cellOfChar.size() < shown.length()) {
          cellOfChar.add(new Target.Cell(row, col));
        }
      }
      if (!line.wrapped()) {
        shown.append('\n');
        cellOfChar.add(new Target.Cell(row, line.cells().size() - 1));
      }
    }
    var found = new ArrayList<Target.Cell>();
    for (int at = shown.indexOf(text); at >= 0; at = shown.indexOf(text, at + text.length())) {
      found.add(cellOfChar.get(at));
    }
    return found;
  }
}
