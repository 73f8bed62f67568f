package dev.ccontrol.replay.internal.picture;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The bitmaps of one font, read from a resource when first needed.
 *
 * <p>The resource is gzipped. It starts with two bytes: the glyphs' height, and the bits in a
 * pixel. The glyphs follow by rising code point. Each has its code point in four bytes, its width
 * in one, and its pixels row by row, high bits first.
 */
final class GlyphTable {
  static final GlyphTable SHAPES = new GlyphTable("shapes.gz");
  static final GlyphTable REGULAR = new GlyphTable("regular.gz");
  static final GlyphTable BOLD = new GlyphTable("bold.gz");
  static final GlyphTable FALLBACK = new GlyphTable("fallback.gz");

  private static final int GLYPH_HEADER = 5;

  private final String resource;
  private byte[] data = {};
  private int[] codePoints = {};
  private int[] offsets = {};

  private GlyphTable(String resource) {
    this.resource = resource;
  }

  synchronized @Nullable Glyph find(int codePoint) {
    if (data.length == 0) {
      load();
    }
    int index = Arrays.binarySearch(codePoints, codePoint);
    if (index < 0) {
      return null;
    }
    int start = offsets[index] + GLYPH_HEADER;
    int width = data[start - 1];
    int bits = data[1];
    int full = (1 << bits) - 1;
    return new Glyph(
        width,
        data[0],
        (x, y) -> {
          int bit = (y * width + x) * bits;
          return (data[start + bit / 8] >> (8 - bits - bit % 8) & full) * 255 / full;
        });
  }

  private void load() {
    try (var in =
        new GZIPInputStream(requireNonNull(GlyphTable.class.getResourceAsStream(resource)), 8192)) {
      data = in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    offsets = IntStream.iterate(2, at -> at < data.length, this::nextGlyph).toArray();
    codePoints = Arrays.stream(offsets).map(ByteBuffer.wrap(data)::getInt).toArray();
  }

  private int nextGlyph(int offset) {
    int start = offset + GLYPH_HEADER;
    return start + data[start - 1] * data[0] * data[1] / 8;
  }
}
