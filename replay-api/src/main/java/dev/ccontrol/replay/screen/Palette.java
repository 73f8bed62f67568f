package dev.ccontrol.replay.screen;

/** The 256 indexed colours. */
final class Palette {
  /** xterm's first sixteen colours. */
  private static final int[] BASIC_COLORS = {
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
    0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff
  };

  /** What pictures and reports show in their place. */
  private static final int[] DISPLAY_COLORS = {
    0x22262e, 0xe5505a, 0x62c073, 0xe5c07b, 0x3f7fe0, 0xb35fd0, 0x56b6c2, 0xd8dee9,
    0x737d8c, 0xff8a92, 0x8be09a, 0xffdd94, 0x86bbff, 0xe29ef5, 0x7fdbe6, 0xffffff
  };

  private Palette() {}

  static int displayRgb(int index) {
    return index < DISPLAY_COLORS.length ? DISPLAY_COLORS[index] : xtermRgb(index);
  }

  /** The basic colours, then a cube of six levels a side, then 24 greys. */
  static int xtermRgb(int index) {
    if (index < 16) {
      return BASIC_COLORS[index];
    }
    if (index >= 232) {
      return (8 + 10 * (index - 232)) * 0x010101;
    }
    int cube = index - 16;
    return level(cube / 36) << 16 | level(cube / 6 % 6) << 8 | level(cube % 6);
  }

  private static int level(int step) {
    return step == 0 ? 0 : 55 + 40 * step;
  }
}
