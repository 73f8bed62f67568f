package dev.ccontrol.replay.internal.picture;

import static dev.ccontrol.replay.internal.picture.Layout.CELL_HEIGHT;
import static dev.ccontrol.replay.internal.picture.Layout.LINE_THICKNESS;
import static dev.ccontrol.replay.internal.picture.Layout.MARGIN;

import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Screen;
import java.util.Arrays;
import java.util.List;

/** Paints a screen one row at a time, so that even the largest needs little memory. */
public final class PngPainter {
  private final Font font = new Font();
  private final int width;
  private final int[] pixels;

  private PngPainter(int width) {
    this.width = width;
    pixels = new int[width * CELL_HEIGHT];
  }

  /** Returns the PNG file. */
  public static byte[] paint(Screen screen) {
    var painter = new PngPainter(Layout.width(screen));
    var png = new PngEncoder(painter.width, Layout.height(screen));
    png.addLines(painter.row(List.of()), MARGIN);
    for (int row = 0; row < screen.content().size(); row++) {
      png.addLines(painter.row(DrawnCell.row(screen, row)), CELL_HEIGHT);
    }
    png.addLines(painter.row(List.of()), MARGIN);
    return png.finish();
  }

  /** All backgrounds come first, because an italic letter leans into the next cell. */
  private int[] row(List<DrawnCell> cells) {
    Arrays.fill(pixels, Color.DEFAULT_BACKGROUND_RGB);
    for (DrawnCell cell : cells) {
      fill(cell, 0, CELL_HEIGHT, cell.background());
    }
    for (DrawnCell cell : cells) {
      if (!cell.text().equals(" ")) {
        drawGlyph(cell);
      }
      for (int top : cell.lines()) {
        fill(cell, top, LINE_THICKNESS, cell.foreground());
      }
    }
    return pixels;
  }

  private void fill(DrawnCell cell, int top, int height, int color) {
    for (int y = top; y < top + height; y++) {
      int start = y * width + cell.left();
      Arrays.fill(pixels, start, start + cell.width(), color);
    }
  }

  private void drawGlyph(DrawnCell cell) {
    Glyph glyph = font.glyph(cell);
    int left = cell.left() + (cell.width() - glyph.width()) / 2;
    for (int y = 0; y < CELL_HEIGHT; y++) {
      for (int x = 0; x < glyph.width(); x++) {
        int coverage = glyph.at(x, y);
        if (coverage > 0) {
          int at = y * width + left + x;
          pixels[at] = DrawnCell.blend(cell.foreground(), pixels[at], coverage);
        }
      }
    }
  }
}
