package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.screen.Color;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The answers to queries. Apart from the cursor, the size and the modes they are fixed, so that a
 * program behaves alike on every machine.
 */
final class Answers {
  private static final String CSI = "\033[";
  private static final String DCS = "\033P";
  private static final String OSC = "\033]";
  private static final String ST = "\033\\";

  static final int CELL_WIDTH_PIXELS = 8;
  static final int CELL_HEIGHT_PIXELS = 16;

  private static final int PALETTE = 4;
  private static final int FOREGROUND = 10;
  private static final int BACKGROUND = 11;
  private static final int CURSOR_COLOR = 12;

  private Answers() {}

  /** An answer, which may depend on the terminal's state. */
  interface Answer {
    String text(ScreenBuffer buffer, TerminalModes modes);
  }

  /** Returns the answer to a control sequence, or null if it asks nothing. */
  static @Nullable Answer to(Sequence csi) {
    int first = csi.get(0);
    // Some answers have the same final byte as their question, but more parameters. Counting them
    // keeps an answer that the kernel echoes from being answered in turn.
    boolean bare = first == 0 && csi.size() == 1;
    return switch (csi.code()) {
      case 'n' -> // DSR, ECMA-48 8.3.35
          first == 6
              ? (buffer, modes) -> CSI + position(buffer) + "R"
              : fixed(first == 5, CSI + "0n");
      case Sequence.PRIVATE | 'n' -> // DEC DECXCPR
          first == 6 ? (buffer, modes) -> CSI + "?" + position(buffer) + ";1R" : null;
      case 'c' -> fixed(bare, CSI + "?62;22c"); // DA, ECMA-48 8.3.24: a VT220 with colour
      case Sequence.GREATER | 'c' -> fixed(bare, CSI + ">1;10;0c"); // DEC DA2
      case Sequence.EQUALS | 'c' -> fixed(bare, DCS + "!|00000000" + ST); // DEC DA3
      case Sequence.GREATER | 'q' -> fixed(bare, DCS + ">|ccontrol" + ST); // xterm XTVERSION
      case Sequence.DOLLAR | 'p' -> // DEC DECRQM
          (buffer, modes) -> CSI + first + ";" + modes.report(first) + "$y";
      case Sequence.PRIVATE | Sequence.DOLLAR | 'p' ->
          (buffer, modes) ->
              CSI + "?" + first + ";" + modes.report(TerminalModes.PRIVATE + first) + "$y";
      case 't' -> // xterm XTWINOPS
          first == 14 || first == 16 || first == 18 || first == 19
              ? (buffer, modes) -> window(first, buffer.rows(), buffer.cols())
              : null;
      default -> null;
    };
  }

  /** Returns the answer to a control string; empty if it asks nothing. */
  static String to(ControlString string) {
    if (string.tooLong()) {
      return "";
    }
    if (string.opener() == ControlString.OSC) {
      return colors(string);
    }
    if (string.opener() != ControlString.DCS) {
      return "";
    }
    // DEC DECRQSS and xterm XTGETTCAP are told "not known", which ends the program's wait.
    if (string.startsWith('$', 'q')) {
      return DCS + "0$r" + ST;
    }
    return string.startsWith('+', 'q') ? DCS + "0+r" + ST : "";
  }

  private static @Nullable Answer fixed(boolean asked, String text) {
    return asked ? (buffer, modes) -> text : null;
  }

  private static String position(ScreenBuffer buffer) {
    return (buffer.addressedRow() + 1) + ";" + (buffer.col() + 1);
  }

  private static String window(int request, int rows, int cols) {
    String size =
        switch (request) {
          case 14 -> rows * CELL_HEIGHT_PIXELS + ";" + cols * CELL_WIDTH_PIXELS;
          case 16 -> CELL_HEIGHT_PIXELS + ";" + CELL_WIDTH_PIXELS;
          default -> rows + ";" + cols;
        };
    return CSI + (request - 10) + ";" + size + "t";
  }

  /**
   * Answers xterm's OSC 4, which takes pairs, and OSC 10 to 12, where a list runs on to the next.
   */
  private static String colors(ControlString osc) {
    int command = osc.command();
    if (command != PALETTE && (command < FOREGROUND || command > CURSOR_COLOR)) {
      return "";
    }
    String[] parts = osc.argument().split(";", -1);
    var answer = new StringBuilder();
    for (int i = 0; i < parts.length; i++) {
      if (!parts[i].equals("?")) {
        continue;
      }
      if (command != PALETTE) {
        int target = command + i;
        if (target <= CURSOR_COLOR) {
          answer.append(color(Integer.toString(target), target == BACKGROUND ? 0 : 0xffffff, osc));
        }
      } else if (i % 2 == 1 && parts[i - 1].matches("[0-9]{1,3}")) {
        int index = Integer.parseInt(parts[i - 1]);
        if (index <= 0xff) {
          answer.append(color(PALETTE + ";" + index, new Color.Indexed(index).xtermRgb(), osc));
        }
      }
    }
    return answer.toString();
  }

  private static String color(String name, int rgb, ControlString question) {
    return OSC
        + name
        + ";rgb:"
        + channel(rgb >> 16)
        + "/"
        + channel(rgb >> 8)
        + "/"
        + channel(rgb)
        + question.terminator();
  }

  private static String channel(int level) {
    return HexFormat.of().toHexDigits((byte) level).repeat(2);
  }
}
