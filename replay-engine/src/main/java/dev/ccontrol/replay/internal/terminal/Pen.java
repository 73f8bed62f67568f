package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Style;
import dev.ccontrol.replay.screen.Style.Attribute;
import java.util.EnumSet;
import java.util.Set;

/**
 * A style packed into a {@code long}: 26 bits for each colour, then one for each attribute. Zero is
 * the default style.
 */
final class Pen {
  static final long DEFAULT = 0;

  private static final int FOREGROUND = 0;
  private static final int BACKGROUND = 26;
  private static final int ATTRIBUTES = 52;
  private static final long COLOR_MASK = (1 << BACKGROUND) - 1;
  private static final int INDEXED = 1 << 24;
  private static final int RGB = 1 << 25;

  private static final long BOLD = bit(Attribute.BOLD);
  private static final long FAINT = bit(Attribute.FAINT);
  private static final long ITALIC = bit(Attribute.ITALIC);
  private static final long UNDERLINE = bit(Attribute.UNDERLINE);
  private static final long BLINK = bit(Attribute.BLINK);
  private static final long INVERSE = bit(Attribute.INVERSE);
  private static final long HIDDEN = bit(Attribute.HIDDEN);
  private static final long STRIKETHROUGH = bit(Attribute.STRIKETHROUGH);

  private Pen() {}

  /** Returns the style that erasing leaves: the background colour alone (terminfo's bce). */
  static long eraser(long pen) {
    return pen & (COLOR_MASK << BACKGROUND);
  }

  /** Applies SGR (ECMA-48 8.3.117). Renditions that a {@link Style} cannot hold change nothing. */
  static long select(long pen, Sequence sgr) {
    for (int at = 0, next; at < sgr.size(); at = next) {
      int code = sgr.get(at);
      next = at + 1;
      while (sgr.isSubParameter(next)) {
        next++;
      }
      if (code == 38 || code == 48 || code == 58) { // 58 is the underline's colour
        if (next == at + 1) {
          next = at + (sgr.get(at + 1) == 2 ? 5 : 3);
        }
        int color = next <= sgr.size() ? extendedColor(sgr, at + 1, next) : -1;
        if (color >= 0 && code != 58) {
          pen = withColor(pen, code == 38 ? FOREGROUND : BACKGROUND, color);
        }
      } else if (code == 4 && next > at + 1 && sgr.get(at + 1) == 0) { // 4:0, no underline
        pen &= ~UNDERLINE;
      } else {
        pen = select(pen, code);
      }
    }
    return pen;
  }

  private static long select(long pen, int code) {
    return switch (code) {
      case 0 -> DEFAULT;
      case 1 -> pen | BOLD;
      case 2 -> pen | FAINT;
      case 3 -> pen | ITALIC;
      case 4, 21 -> pen | UNDERLINE;
      case 5, 6 -> pen | BLINK;
      case 7 -> pen | INVERSE;
      case 8 -> pen | HIDDEN;
      case 9 -> pen | STRIKETHROUGH;
      case 22 -> pen & ~(BOLD | FAINT);
      case 23 -> pen & ~ITALIC;
      case 24 -> pen & ~UNDERLINE;
      case 25 -> pen & ~BLINK;
      case 27 -> pen & ~INVERSE;
      case 28 -> pen & ~HIDDEN;
      case 29 -> pen & ~STRIKETHROUGH;
      case 30, 31, 32, 33, 34, 35, 36, 37 -> withColor(pen, FOREGROUND, INDEXED | (code - 30));
      case 39 -> withColor(pen, FOREGROUND, 0);
      case 40, 41, 42, 43, 44, 45, 46, 47 -> withColor(pen, BACKGROUND, INDEXED | (code - 40));
      case 49 -> withColor(pen, BACKGROUND, 0);
      // xterm's bright colours
      case 90, 91, 92, 93, 94, 95, 96, 97 -> withColor(pen, FOREGROUND, INDEXED | (code - 90 + 8));
      case 100, 101, 102, 103, 104, 105, 106, 107 ->
          withColor(pen, BACKGROUND, INDEXED | (code - 100 + 8));
      default -> pen;
    };
  }

  /** Reads {@code 5;index} or {@code 2;[space;]r;g;b} (ITU T.416 13.1.8); -1 if it is neither. */
  private static int extendedColor(Sequence sgr, int from, int to) {
    int length = to - from;
    if (sgr.get(from) == 5 && length >= 2) {
      return sgr.get(from + 1) <= 0xff ? INDEXED | sgr.get(from + 1) : -1;
    }
    if (sgr.get(from) != 2 || length < 4) {
      return -1;
    }
    int first = length == 4 ? from + 1 : from + 2;
    int red = sgr.get(first);
    int green = sgr.get(first + 1);
    int blue = sgr.get(first + 2);
    return (red | green | blue) <= 0xff ? RGB | red << 16 | green << 8 | blue : -1;
  }

  private static long withColor(long pen, int place, int color) {
    return (pen & ~(COLOR_MASK << place)) | (long) color << place;
  }

  static Style style(long pen) {
    if (pen == DEFAULT) {
      return Style.DEFAULT;
    }
    Set<Attribute> attributes = EnumSet.allOf(Attribute.class);
    attributes.removeIf(attribute -> (pen & bit(attribute)) == 0);
    return new Style(color(pen, FOREGROUND), color(pen, BACKGROUND), attributes);
  }

  private static Color color(long pen, int place) {
    int color = (int) (pen >> place & COLOR_MASK);
    if ((color & RGB) != 0) {
      return new Color.Rgb(color >> 16 & 0xff, color >> 8 & 0xff, color & 0xff);
    }
    return color == 0 ? Color.DEFAULT : new Color.Indexed(color & 0xff);
  }

  @SuppressWarnings("EnumOrdinal") // the packed form never leaves this process
  private static long bit(Attribute attribute) {
    return 1L << (ATTRIBUTES + attribute.ordinal());
  }
}
