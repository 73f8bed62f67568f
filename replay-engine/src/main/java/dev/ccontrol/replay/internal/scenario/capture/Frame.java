package dev.ccontrol.replay.internal.scenario.capture;

import dev.ccontrol.replay.internal.terminal.ScreenSearch;
import dev.ccontrol.replay.screen.Cell;
import dev.ccontrol.replay.screen.Cursor;
import dev.ccontrol.replay.screen.Screen;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The text of the screen at one moment.
 *
 * @param millis since the program started
 * @param lines with wrapped rows joined, so that the rest of a long path is not taken for words
 * @param beforeCursor the cursor's row, up to the cursor
 */
record Frame(long millis, List<String> lines, Cursor cursor, String beforeCursor) {

  static Frame of(long millis, Screen screen) {
    String beforeCursor =
        screen.content().get(screen.cursor().row()).cells().stream()
            .limit(screen.cursor().col())
            .map(Cell::text)
            .collect(Collectors.joining());
    return new Frame(millis, ScreenSearch.unwrappedLines(screen), screen.cursor(), beforeCursor);
  }

  String text() {
    return String.join("\n", lines);
  }
}
