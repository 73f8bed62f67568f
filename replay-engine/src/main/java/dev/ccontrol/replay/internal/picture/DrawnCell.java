package dev.ccontrol.replay.internal.picture;

import dev.ccontrol.replay.screen.Cell;
import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Cursor;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Style;
import dev.ccontrol.replay.screen.Style.Attribute;
import java.util.ArrayList;
import java.util.List;

/**
 * A character as both formats draw it, with the cursor and the attributes that change colours
 * already applied.
 *
 * @param left its left edge, in pixels
 * @param width in pixels
 * @param text never empty; a space if the cell is hidden
 * @param foreground as {@code 0xRRGGBB}
 * @param background as {@code 0xRRGGBB}
 * @param bold whether it is bold
 * @param italic whether it is italic
 * @param lines the top of each line under or through it, counted from the top of the cell
 */
record DrawnCell(
    int left,
    int width,
    String text,
    int foreground,
    int background,
    boolean bold,
    boolean italic,
    List<Integer> lines) {
  private static final int BASIC_COLORS = 8;
  private static final int FAINT_OPACITY = 150;

  /** Returns the characters of a row from left to right. A wide one appears once. */
  static List<DrawnCell> row(Screen screen, int row) {
    List<Cell> cells = screen.content().get(row).cells();
    int columns = Math.min(cells.size(), screen.size().cols());
    Cursor cursor = screen.cursor();
    int cursorCol =
        cursor.visible() && cursor.row() == row ? Math.min(cursor.col(), columns - 1) : -1;
    var drawn = new ArrayList<DrawnCell>(columns);
    for (int col = 0; col < columns; ) {
      Cell cell = cells.get(col);
      int end = Math.min(col + Math.max(1, cell.width()), columns);
      drawn.add(of(cell, col, end, col <= cursorCol && cursorCol < end));
      col = end;
    }
    return drawn;
  }

  private static DrawnCell of(Cell cell, int col, int end, boolean underCursor) {
    Style style = cell.style();
    int foreground = textColor(style).displayRgb(Color.DEFAULT_FOREGROUND_RGB);
    int background = style.background().displayRgb(Color.DEFAULT_BACKGROUND_RGB);
    boolean swapped = style.has(Attribute.INVERSE) != underCursor;
    int front = swapped ? background : foreground;
    int back = swapped ? foreground : background;
    boolean hidden = style.has(Attribute.HIDDEN);
    var lines = new ArrayList<Integer>();
    if (!hidden && style.has(Attribute.UNDERLINE)) {
      lines.add(Layout.UNDERLINE);
    }
    if (!hidden && style.has(Attribute.STRIKETHROUGH)) {
      lines.add(Layout.STRIKETHROUGH);
    }
    return new DrawnCell(
        Layout.left(col),
        (end - col) * Layout.CELL_WIDTH,
        hidden || cell.text().isEmpty() ? " " : cell.text(),
        style.has(Attribute.FAINT) ? blend(front, back, FAINT_OPACITY) : front,
        back,
        style.has(Attribute.BOLD),
        style.has(Attribute.ITALIC),
        lines);
  }

  /**
   * As in xterm, bold brightens the basic colours. Programs rely on it: bold black is their grey.
   */
  private static Color textColor(Style style) {
    return style.has(Attribute.BOLD)
            && style.foreground() instanceof Color.Indexed indexed
            && indexed.index() < BASIC_COLORS
        ? new Color.Indexed(indexed.index() + BASIC_COLORS)
        : style.foreground();
  }

  /** Returns one colour laid over another, with an opacity from 0 to 255. */
  static int blend(int over, int under, int opacity) {
    int mixed = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
      int sum = (over >> shift & 0xff) * opacity + (under >> shift & 0xff) * (255 - opacity);
      mixed |= ((sum + 127) / 255) << shift;
    }
    return mixed;
  }
}
