package dev.ccontrol.replay.internal.terminal;

import java.util.HashSet;
import java.util.Set;

/** Sets, resets and reports the terminal's modes. */
final class TerminalModes {
  /** Added to the number of a private mode, which is written with a question mark. */
  static final int PRIVATE = 1 << 16;

  private static final int INSERT = 4; // IRM, ECMA-48 7.2.10
  private static final int NEW_LINE = 20; // DEC LNM
  private static final int APPLICATION_CURSOR = PRIVATE + 1; // DEC DECCKM
  private static final int ORIGIN = PRIVATE + 6; // DEC DECOM
  private static final int AUTO_WRAP = PRIVATE + 7; // DEC DECAWM
  private static final int CURSOR_VISIBLE = PRIVATE + 25; // DEC DECTCEM
  private static final int ALTERNATE = PRIVATE + 47; // xterm, as are those below
  private static final int FOCUS_REPORTS = PRIVATE + 1004;
  private static final int ALTERNATE_SCROLL = PRIVATE + 1007;
  private static final int ALTERNATE_CLEARED_ON_EXIT = PRIVATE + 1047;
  private static final int SAVE_CURSOR = PRIVATE + 1048;
  private static final int ALTERNATE_WITH_CURSOR = PRIVATE + 1049;
  private static final int BRACKETED_PASTE = PRIVATE + 2004;

  private final ScreenBuffer buffer;
  private final ScreenEditor editor;

  /** The modes that are on. Those that {@link ScreenBuffer} acts on are kept there instead. */
  private final Set<Integer> remembered = new HashSet<>();

  private boolean newLine;
  private int mouseTracking;
  private int mouseEncoding;

  TerminalModes(ScreenBuffer buffer, ScreenEditor editor) {
    this.buffer = buffer;
    this.editor = editor;
  }

  /** Returns whether a line feed also returns to the first column. */
  boolean newLine() {
    return newLine;
  }

  KeyModes keyModes() {
    return new KeyModes(
        remembered.contains(APPLICATION_CURSOR),
        remembered.contains(BRACKETED_PASTE),
        remembered.contains(FOCUS_REPORTS),
        new MouseModes(
            mouseTracking,
            mouseEncoding,
            remembered.contains(ALTERNATE_SCROLL) && buffer.onAlternate()));
  }

  /** Changes a mode, and returns whether it is a known one. */
  boolean set(int mode, boolean on) {
    switch (mode) {
      case INSERT -> buffer.insertMode = on;
      case NEW_LINE -> newLine = on;
      case ORIGIN -> buffer.setOrigin(on);
      case AUTO_WRAP -> buffer.autoWrap = on;
      case CURSOR_VISIBLE -> buffer.cursorVisible = on;
      case ALTERNATE -> buffer.useAlternate(on);
      case ALTERNATE_CLEARED_ON_EXIT -> {
        if (!on && buffer.onAlternate()) {
          editor.eraseScreen();
        }
        buffer.useAlternate(on);
      }
      case SAVE_CURSOR -> {
        if (on) {
          buffer.saveCursor();
        } else {
          buffer.restoreCursor();
        }
      }
      case ALTERNATE_WITH_CURSOR -> {
        if (on) {
          buffer.saveCursor();
          buffer.useAlternate(true);
          editor.eraseScreen();
        } else {
          buffer.useAlternate(false);
          buffer.restoreCursor();
        }
      }
      default -> {
        if (!isRemembered(mode)) {
          return setMouse(mode - PRIVATE, on);
        }
        if (on) {
          remembered.add(mode);
        } else {
          remembered.remove(mode);
        }
      }
    }
    return true;
  }

  /**
   * As in xterm, one kind of tracking and one encoding are in force. Resetting any kind of tracking
   * turns the mouse off, while resetting an encoding that is not in force does nothing.
   */
  private boolean setMouse(int number, boolean on) {
    if (MouseModes.isTracking(number)) {
      mouseTracking = on ? number : 0;
    } else if (MouseModes.isEncoding(number) && (on || number == mouseEncoding)) {
      mouseEncoding = on ? number : 0;
    }
    return MouseModes.isTracking(number) || MouseModes.isEncoding(number);
  }

  private int reportMouse(int number) {
    return MouseModes.isTracking(number) || MouseModes.isEncoding(number)
        ? state(number == mouseTracking || number == mouseEncoding)
        : 0;
  }

  /** Returns a mode's state as DECRPM words it: 1 for set, 2 for reset, 0 for unknown. */
  int report(int mode) {
    return switch (mode) {
      case INSERT -> state(buffer.insertMode);
      case NEW_LINE -> state(newLine);
      case ORIGIN -> state(buffer.origin());
      case AUTO_WRAP -> state(buffer.autoWrap);
      case CURSOR_VISIBLE -> state(buffer.cursorVisible);
      case ALTERNATE, ALTERNATE_CLEARED_ON_EXIT, ALTERNATE_WITH_CURSOR ->
          state(buffer.onAlternate());
      default ->
          isRemembered(mode) ? state(remembered.contains(mode)) : reportMouse(mode - PRIVATE);
    };
  }

  void softReset() {
    remembered.remove(APPLICATION_CURSOR);
    buffer.softReset();
  }

  void reset() {
    remembered.clear();
    newLine = false;
    mouseTracking = 0;
    mouseEncoding = 0;
    buffer.reset();
  }

  private static int state(boolean on) {
    return on ? 1 : 2;
  }

  private static boolean isRemembered(int mode) {
    return mode == APPLICATION_CURSOR
        || mode == BRACKETED_PASTE
        || mode == FOCUS_REPORTS
        || mode == ALTERNATE_SCROLL
        || isHarmless(mode - PRIVATE);
  }

  /** Returns whether a private mode is in common use and changes no cell. */
  private static boolean isHarmless(int number) {
    return switch (number) {
      case 3, 4, 5, 8, 66 -> true; // DEC DECCOLM (off in xterm), DECSCLM, DECSCNM, DECARM, DECNKM
      case 12, 1034 -> true; // xterm: blinking cursor, meta key
      default -> false;
    };
  }
}
