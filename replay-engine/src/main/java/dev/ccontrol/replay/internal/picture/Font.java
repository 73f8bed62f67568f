package dev.ccontrol.replay.internal.picture;

import static dev.ccontrol.replay.internal.picture.Layout.CELL_HEIGHT;
import static dev.ccontrol.replay.internal.picture.Layout.CELL_WIDTH;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the glyph for each cell of one picture, from the first table that has its character. */
final class Font {
  private record Key(String text, int width, boolean bold, boolean italic) {}

  private final Map<Key, Glyph> glyphs = new HashMap<>();

  /** The glyph is as high as a cell, and belongs in the cell's middle. An italic one is wider. */
  Glyph glyph(DrawnCell cell) {
    return glyphs.computeIfAbsent(
        new Key(cell.text(), cell.width(), cell.bold(), cell.italic()), Font::compose);
  }

  private static Glyph compose(Key key) {
    Glyph shape = GlyphTable.SHAPES.find(key.text().codePointAt(0));
    // A font's own "é" looks better than "e" with an accent laid over it.
    String composed = Normalizer.normalize(key.text(), Normalizer.Form.NFC);
    Glyph glyph =
        shape != null
            ? shape.centered(key.width(), CELL_HEIGHT)
            : find(composed.codePointAt(0), key);
    if (glyph == null) {
      glyph = emptyBox(key.width());
    }
    for (int mark : composed.codePoints().skip(1).filter(Font::isVisible).toArray()) {
      Glyph found = find(mark, key);
      glyph = found == null ? glyph : glyph.with(found);
    }
    return key.italic() && shape == null ? glyph.slanted() : glyph;
  }

  /**
   * Variation selectors and the grapheme joiner draw nothing, though Unifont has signs for them.
   */
  private static boolean isVisible(int mark) {
    return mark != 0x34f
        && !(mark >= 0x180b && mark <= 0x180f)
        && !(mark >= 0xfe00 && mark <= 0xfe0f)
        && mark < 0xe0000;
  }

  private static @Nullable Glyph find(int codePoint, Key key) {
    if (key.width() > CELL_WIDTH) {
      return fallback(codePoint, key);
    }
    Glyph bold = key.bold() ? GlyphTable.BOLD.find(codePoint) : null;
    if (bold != null) {
      return bold;
    }
    Glyph regular = GlyphTable.REGULAR.find(codePoint);
    if (regular == null) {
      return fallback(codePoint, key);
    }
    return key.bold() ? regular.thickened() : regular;
  }

  /** The fallback's glyphs are 8 or 16 pixels wide. A wide one is shrunk to fit a narrow cell. */
  private static @Nullable Glyph fallback(int codePoint, Key key) {
    Glyph small = GlyphTable.FALLBACK.find(codePoint);
    if (small == null) {
      return null;
    }
    int width = small.width() * CELL_WIDTH / 8;
    Glyph fitted =
        width > key.width() ? small.scaled(key.width(), 16) : small.scaled(width, CELL_HEIGHT);
    Glyph placed = fitted.centered(key.width(), CELL_HEIGHT);
    return key.bold() ? placed.thickened() : placed;
  }

  private static Glyph emptyBox(int width) {
    return new Glyph(width - 4, 16, (x, y) -> x % (width - 5) == 0 || y % 15 == 0 ? 255 : 0)
        .centered(width, CELL_HEIGHT);
  }
}
