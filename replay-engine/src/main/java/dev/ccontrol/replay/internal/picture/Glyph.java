package dev.ccontrol.replay.internal.picture;

/** A character's picture: how much of each pixel it covers, from 0 to 255. It never changes. */
final class Glyph {
  /** Gives the coverage of each pixel. */
  interface Pixels {
    int at(int x, int y);
  }

  private final int width;
  private final int height;
  private final byte[] coverage;

  Glyph(int width, int height, Pixels pixels) {
    this.width = width;
    this.height = height;
    coverage = new byte[width * height];
    for (int i = 0; i < coverage.length; i++) {
      coverage[i] = (byte) pixels.at(i % width, i / width);
    }
  }

  int width() {
    return width;
  }

  /** Returns 0 for a pixel outside the glyph. */
  int at(int x, int y) {
    return x < 0 || x >= width || y < 0 || y >= height ? 0 : coverage[y * width + x] & 0xff;
  }

  /** Each new pixel is the average of the area that it covers. */
  Glyph scaled(int newWidth, int newHeight) {
    return new Glyph(
        newWidth,
        newHeight,
        (x, y) -> {
          int sum = 0;
          for (int oldY = y * height / newHeight; oldY * newHeight < (y + 1) * height; oldY++) {
            for (int oldX = x * width / newWidth; oldX * newWidth < (x + 1) * width; oldX++) {
              sum +=
                  at(oldX, oldY)
                      * overlap(x, width, oldX, newWidth)
                      * overlap(y, height, oldY, newHeight);
            }
          }
          return sum / (width * height);
        });
  }

  /** Returns the length that two steps share, on two rulers that start at the same place. */
  private static int overlap(int step, int length, int otherStep, int otherLength) {
    return Math.min((step + 1) * length, (otherStep + 1) * otherLength)
        - Math.max(step * length, otherStep * otherLength);
  }

  /** Returns this glyph in the middle of a larger area. */
  Glyph centered(int newWidth, int newHeight) {
    return new Glyph(
        newWidth,
        newHeight,
        (x, y) -> at(x - (newWidth - width) / 2, y - (newHeight - height) / 2));
  }

  Glyph thickened() {
    return new Glyph(width, height, (x, y) -> Math.max(at(x, y), at(x - 1, y)));
  }

  /** Leans the glyph by one pixel in five. It grows by the same width on each side. */
  Glyph slanted() {
    int run = 5;
    int overhang = height / 2 / run + 1;
    return new Glyph(
        width + 2 * overhang,
        height,
        (x, y) -> {
          int fifths = (x - overhang) * run + y - height / 2;
          int from = Math.floorDiv(fifths, run);
          int part = Math.floorMod(fifths, run);
          return (at(from, y) * (run - part) + at(from + 1, y) * part) / run;
        });
  }

  /** Adds a combining mark of the same size. An accent is raised clear of a tall letter. */
  Glyph with(Glyph mark) {
    int markTop = mark.firstRow(0, 1);
    int markBottom = mark.firstRow(height - 1, -1);
    int needed = markBottom < height / 3 ? markBottom + 2 - firstRow(0, 1) : 0;
    int lift = Math.max(0, Math.min(needed, markTop));
    return new Glyph(width, height, (x, y) -> Math.max(at(x, y), mark.at(x, y + lift)));
  }

  /** Returns the first row that is not empty, looking up or down from {@code start}. */
  private int firstRow(int start, int step) {
    int y = start;
    for (; y >= 0 && y < height; y += step) {
      for (int x = 0; x < width; x++) {
        if (at(x, y) > 0) {
          return y;
        }
      }
    }
    return y;
  }
}
