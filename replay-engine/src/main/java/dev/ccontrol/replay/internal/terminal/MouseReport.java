package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.scenario.MouseAction.Button;
import dev.ccontrol.replay.scenario.MouseAction.Direction;
import dev.ccontrol.replay.scenario.MouseAction.Modifier;
import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;
import java.util.Set;

/**
 * One event of the mouse, as "Mouse Tracking" in XTerm Control Sequences defines it.
 *
 * @param code the button in the two lowest bits, plus the modifiers, {@link #MOTION} and {@link
 *     #WHEEL}
 * @param cell where the mouse points
 * @param release whether the button comes up
 */
record MouseReport(int code, Target.Cell cell, boolean release) {
  static final int NO_BUTTON = 3;
  static final int MOTION = 32;
  static final int WHEEL = 64;

  /** The buttons, and the directions of the wheel, in the order of their codes. */
  static final List<Button> BUTTONS = List.of(Button.LEFT, Button.MIDDLE, Button.RIGHT);

  static final List<Direction> DIRECTIONS =
      List.of(Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT);

  /** Added to each number that is sent as a character, to keep it clear of the controls. */
  private static final int OFFSET = 32;

  /** Returns what these keys add to a code. */
  static int bits(Set<Modifier> modifiers) {
    return (modifiers.contains(Modifier.SHIFT) ? 4 : 0)
        + (modifiers.contains(Modifier.ALT) ? 8 : 0)
        + (modifiers.contains(Modifier.CTRL) ? 16 : 0);
  }

  /**
   * Returns the report in one of the encodings of {@link MouseModes}.
   *
   * @throws ReplayException {@code E_PROTOCOL} if the encoding cannot name the cell
   */
  Bytes encode(int encoding) {
    int x = cell.col() + 1;
    int y = cell.row() + 1;
    // Only the SGR encodings say which button was released.
    int legacyCode = OFFSET + (release ? code | NO_BUTTON : code);
    return switch (encoding) {
      case MouseModes.SGR -> sgr(x, y);
      case MouseModes.SGR_PIXELS ->
          sgr(middle(x, Answers.CELL_WIDTH_PIXELS), middle(y, Answers.CELL_HEIGHT_PIXELS));
      case MouseModes.URXVT -> Bytes.utf8("\033[" + legacyCode + ";" + x + ";" + y + "M");
      case MouseModes.UTF8 -> Bytes.utf8(characters(legacyCode, x, y));
      default -> {
        if (Math.max(x, y) + OFFSET > 0xff) {
          throw new ReplayException(
              ErrorCode.E_PROTOCOL,
              "the program asked for mouse reports in the default encoding, which cannot name a"
                  + " row or column past 222; use a smaller terminal");
        }
        yield Bytes.ofLatin1(characters(legacyCode, x, y));
      }
    };
  }

  private Bytes sgr(int x, int y) {
    return Bytes.utf8("\033[<" + code + ";" + x + ";" + y + (release ? "m" : "M"));
  }

  private static int middle(int cellNumber, int cellPixels) {
    return cellNumber * cellPixels - cellPixels / 2;
  }

  private static String characters(int code, int x, int y) {
    return "\033[M" + (char) code + (char) (x + OFFSET) + (char) (y + OFFSET);
  }
}
