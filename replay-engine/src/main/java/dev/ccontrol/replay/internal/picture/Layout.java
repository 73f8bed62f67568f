package dev.ccontrol.replay.internal.picture;

import dev.ccontrol.replay.screen.Screen;

/** The measures of a picture, in pixels. The glyph tables are made for this size of cell. */
final class Layout {
  static final int CELL_WIDTH = 12;
  static final int CELL_HEIGHT = 24;
  static final int MARGIN = 12;
  static final int FONT_SIZE = 20;

  /** This and the next two count from the top of a cell. */
  static final int BASELINE = 19;

  static final int UNDERLINE = 21;
  static final int STRIKETHROUGH = 12;
  static final int LINE_THICKNESS = 2;

  private Layout() {}

  static int left(int col) {
    return MARGIN + col * CELL_WIDTH;
  }

  static int top(int row) {
    return MARGIN + row * CELL_HEIGHT;
  }

  static int width(Screen screen) {
    return left(screen.size().cols()) + MARGIN;
  }

  static int height(Screen screen) {
    return top(screen.content().size()) + MARGIN;
  }
}
