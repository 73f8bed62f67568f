package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.screen.Row;
import dev.ccontrol.replay.screen.Screen;
import java.util.ArrayList;
import java.util.List;

/** Finds the cells at which a text stands on a screen. */
public final class ScreenSearch {
  private ScreenSearch() {}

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
