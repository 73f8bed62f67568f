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
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

  /** A character of a report, which mode 1005 writes in UTF-8. */
  private static final String CHARACTER = "([\\xc2-\\xdf][\\x80-\\xbf]|[\\x00\\x20-\\xff])";

  /** A report in any encoding, with one char for each byte. */
  static final String SYNTAX =
      "\\e\\[(?:(<?)(\\d{1,3});(\\d{1,5});(\\d{1,5})([Mm])|M"
          + CHARACTER
          + CHARACTER
          + CHARACTER
          + ")";

  private static final Pattern PATTERN = Pattern.compile(SYNTAX);
  private static final int EXTRA_BUTTON = 128;

  /**
   * Reads a report in any encoding; null if the text is something else.
   *
   * @param encoding the one in force, which tells only whether the numbers are pixels
   */
  static @Nullable MouseReport decode(String text, int encoding) {
    Matcher parts = PATTERN.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    boolean decimal = parts.group(1) != null;
    boolean sgr = "<".equals(parts.group(1));
    IntUnaryOperator number =
        i -> decimal ? Integer.parseInt(parts.group(2 + i)) : codePoint(parts.group(6 + i));
    int code = Math.max(0, number.applyAsInt(0) - (sgr ? 0 : OFFSET));
    int origin = decimal ? 1 : 1 + OFFSET;
    int x = Math.max(0, number.applyAsInt(1) - origin);
    int y = Math.max(0, number.applyAsInt(2) - origin);
    return new MouseReport(
        code,
        encoding == MouseModes.SGR_PIXELS
            ? new Target.Cell(y / Answers.CELL_HEIGHT_PIXELS, x / Answers.CELL_WIDTH_PIXELS)
            : new Target.Cell(y, x),
        "m".equals(parts.group(5))
            || (code & (EXTRA_BUTTON | WHEEL | MOTION | NO_BUTTON)) == NO_BUTTON);
  }

  private static int codePoint(String bytes) {
    return (bytes.length() == 1 ? bytes : Bytes.ofLatin1(bytes).text()).charAt(0);
  }

  boolean isMotion() {
    return (code & MOTION) != 0;
  }

  boolean isWheel() {
    return (code & WHEEL) != 0;
  }

  /** Returns whether this is a button such as Back, which no action can press. */
  boolean isExtraButton() {
    return code >= EXTRA_BUTTON;
  }

  /** Returns whether a button that went down earlier moves or comes up. */
  boolean continuesStroke() {
    return release || (isMotion() && (code & NO_BUTTON) != NO_BUTTON);
  }

  /** Returns the button of a press. */
  Button button() {
    return BUTTONS.get(code & NO_BUTTON);
  }

  Direction direction() {
    return DIRECTIONS.get(code & NO_BUTTON);
  }

  Set<Modifier> modifiers() {
    return Stream.of(Modifier.values())
        .filter(key -> (code & bits(Set.of(key))) != 0)
        .collect(Collectors.toSet());
  }

  /** Returns in words a report that makes no whole action. */
  String describe() {
    return (release ? "mouse up" : isMotion() ? "mouse move" : "mouse down")
        + " at "
        + Mouse.place(cell);
  }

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
    int legacyCode = OFFSET + (release ? (code & ~WHEEL) | NO_BUTTON : code);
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
