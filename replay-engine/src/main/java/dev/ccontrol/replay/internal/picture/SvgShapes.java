package dev.ccontrol.replay.internal.picture;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The outlines of box drawing, blocks and braille, from {@code shapes.txt}. */
final class SvgShapes {
  /**
   * One character's outline.
   *
   * @param opacity from 0 to 255
   * @param path SVG path data, relative to the top left corner of the cell
   */
  record Shape(int opacity, String path) {}

  private static final Map<Integer, Shape> SHAPES = new HashMap<>();

  static {
    try (var in = requireNonNull(SvgShapes.class.getResourceAsStream("shapes.txt"))) {
      for (String line : new String(in.readAllBytes(), US_ASCII).lines().toList()) {
        String[] fields = line.split(";", -1);
        SHAPES.put(
            Integer.parseInt(fields[0], 16),
            new Shape(Math.round(255 * Float.parseFloat(fields[1])), fields[2]));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private SvgShapes() {}

  static @Nullable Shape find(DrawnCell cell) {
    return SHAPES.get(cell.text().codePointAt(0));
  }
}
