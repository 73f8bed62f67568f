package dev.ccontrol.replay.screen;

import dev.ccontrol.replay.launch.TerminalSize;
import java.util.Collections;
import java.util.List;

/**
 * A terminal's display at one moment. Rows and columns count from 0.
 *
 * @param size the terminal's size
 * @param content one entry for each visible row, from the top
 * @param cursor where the next character goes
 * @param alternateScreen whether a full-screen program has switched to the alternate screen
 * @param title the window title; empty until a program sets one
 * @param scrollback the latest lines that left the top of the main screen, oldest first. The list
 *     is shared between snapshots and not copied, so whoever passes one must never change it.
 */
public record Screen(
    TerminalSize size,
    List<Row> content,
    Cursor cursor,
    boolean alternateScreen,
    String title,
    List<String> scrollback) {

  /** Copies the rows. */
  public Screen {
    content = List.copyOf(content);
    scrollback = Collections.unmodifiableList(scrollback);
  }

  /** Returns the {@linkplain Row#text() text} of every visible row. Wrapped rows are not joined. */
  public List<String> lines() {
    return content.stream().map(Row::text).toList();
  }

  /** Returns the text of one row; throws {@link IndexOutOfBoundsException} if there is none. */
  public String line(int row) {
    return content.get(row).text();
  }

  /** Returns all lines, blank ones too, joined by line feeds. */
  public String text() {
    return String.join("\n", lines());
  }

  /** Returns the cell at a position; throws {@link IndexOutOfBoundsException} if there is none. */
  public Cell cell(int row, int col) {
    return content.get(row).cells().get(col);
  }

  /** Returns the text without the blank lines at its end. */
  @Override
  public String toString() {
    return text().stripTrailing();
  }
}
