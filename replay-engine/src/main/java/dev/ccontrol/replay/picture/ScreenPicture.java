package dev.ccontrol.replay.picture;

import dev.ccontrol.replay.internal.picture.PngPainter;
import dev.ccontrol.replay.internal.picture.SvgPainter;
import dev.ccontrol.replay.screen.Screen;

/**
 * Draws a screen as a dark terminal would show it. This needs no display and no installed font, and
 * equal screens give equal bytes on every machine. Any thread may call it.
 *
 * <p>A cell is 12 by 24 pixels, and the margin is 12. The cursor is a block, blinking text is drawn
 * lit, bold text in one of the eight basic colours takes its bright form, and hidden text is left
 * out. Scrollback is not drawn. Characters stay in their cells, so scripts that join or run from
 * right to left are not shaped. No secret is masked: the picture shows what the screen holds.
 */
public final class ScreenPicture {
  private ScreenPicture() {}

  /**
   * Returns an SVG document, which may also stand inside HTML. It has no script, style sheet, id or
   * link. Its text can be searched and copied, and is set in the viewer's monospaced font with each
   * character at its own cell. Box drawing, blocks and braille are shapes, and join in any font.
   */
  public static String svg(Screen screen) {
    return SvgPainter.paint(screen);
  }

  /**
   * Returns a PNG file, drawn with glyphs from DejaVu Sans Mono and GNU Unifont. Emoji are outlines
   * in the text's colour, and a character that neither font has is an empty box.
   */
  public static byte[] png(Screen screen) {
    return PngPainter.paint(screen);
  }
}
