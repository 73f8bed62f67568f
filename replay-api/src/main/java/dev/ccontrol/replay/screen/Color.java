package dev.ccontrol.replay.screen;

/** A colour, as the program named it. */
public sealed interface Color {
  /** The terminal's own foreground or background. */
  Color DEFAULT = new Default();

  /** The default foreground of ccontrol's pictures and reports, as {@code 0xRRGGBB}. */
  int DEFAULT_FOREGROUND_RGB = 0xd8dee9;

  /** The default background of ccontrol's pictures and reports, as {@code 0xRRGGBB}. */
  int DEFAULT_BACKGROUND_RGB = 0x14171c;

  /**
   * Returns this colour as ccontrol's pictures and reports show it, as {@code 0xRRGGBB}. Their
   * first sixteen colours are softer than xterm's, to be legible on a dark background.
   *
   * @param defaultRgb what {@link #DEFAULT} stands for
   */
  int displayRgb(int defaultRgb);

  /** The terminal's own foreground or background. */
  record Default() implements Color {
    @Override
    public int displayRgb(int defaultRgb) {
      return defaultRgb;
    }
  }

  /**
   * An entry of the palette.
   *
   * @param index 0 to 7 for the basic colours, 8 to 15 for their bright forms, up to 255 for the
   *     rest
   */
  record Indexed(int index) implements Color {
    /** Returns xterm's colour for this entry, as {@code 0xRRGGBB}. */
    public int xtermRgb() {
      return Palette.xtermRgb(index);
    }

    @Override
    public int displayRgb(int defaultRgb) {
      return Palette.displayRgb(index);
    }
  }

  /**
   * A true colour.
   *
   * @param red from 0 to 255
   * @param green from 0 to 255
   * @param blue from 0 to 255
   */
  record Rgb(int red, int green, int blue) implements Color {
    @Override
    public int displayRgb(int defaultRgb) {
      return red << 16 | green << 8 | blue;
    }
  }
}
