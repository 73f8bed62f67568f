package dev.ccontrol.replay.internal.terminal;

import java.util.HashSet;
import java.util.Set;

/** Sets, resets and reports the terminal's modes. */
final class Modes {
  /** Added to the number of a private mode, which is written with a question mark. */
  static final int PRIVATE = 1 << 16;

  private static final int INSERT = 4; // IRM, ECMA-48 7.2.10
  private static final int NEW_LINE = 20; // DEC LNM
  private static final int APPLICATION_CURSOR = PRIVATE + 1; // DEC DECCKM
  private static final int ORIGIN = PRIVATE + 6; // DEC DECOM
  private static final int AUTO_WRAP = PRIVATE + 7; // DEC DECAWM
  private static final int CURSOR_VISIBLE = PRIVATE + 25; // DEC DECTCEM
  private static final int ALTERNATE = PRIVATE + 47; // xterm, as are those below
  private static final int ALTERNATE_CLEARED_ON_EXIT = PRIVATE + 1047;
  private static final int SAVE_CURSOR = PRIVATE + 1048;
  private static final int ALTERNATE_WITH_CURSOR = PRIVATE + 1049;
  private static final int BRACKETED_PASTE = PRIVATE + 2004;

  private final Display display;
  private final Editor editor;

  /** The modes that are on, of those that {@link Display} does not act on. */
  private final Set<Integer> remembered = new HashSet<>();

  private boolean newLine;

  Modes(Display display, Editor editor) {
    this.display = display;
    this.editor = editor;
  }

  /** Returns whether a line feed also returns to the first column. */
  boolean newLine() {
    return newLine;
  }

  KeyModes keyModes() {
    return new KeyModes(
        remembered.contains(APPLICATION_CURSOR), remembered.contains(BRACKETED_PASTE));
  }

  /** Changes a mode, and returns whether it is a known one. */
  boolean set(int mode, boolean on) {
    switch (mode) {
      case INSERT -> display.insertMode = on;
      case NEW_LINE -> newLine = on;
      case ORIGIN -> display.setOrigin(on);
      case AUTO_WRAP -> display.autoWrap = on;
      case CURSOR_VISIBLE -> display.cursorVisible = on;
      case ALTERNATE -> display.useAlternate(on);
      case ALTERNATE_CLEARED_ON_EXIT -> {
        if (!on && display.onAlternate()) {
          editor.eraseScreen();
        }
        display.useAlternate(on);
      }
      case SAVE_CURSOR -> {
        if (on) {
          display.saveCursor();
        } else {
          display.restoreCursor();
        }
      }
      case ALTERNATE_WITH_CURSOR -> {
        if (on) {
          display.saveCursor();
          display.useAlternate(true);
          editor.eraseScreen();
        } else {
          display.useAlternate(false);
          display.restoreCursor();
        }
      }
      default -> {
        if (!isRemembered(mode)) {
          return false;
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

  /** Returns a mode's state as DECRPM words it: 1 for set, 2 for reset, 0 for unknown. */
  int report(int mode) {
    return switch (mode) {
      case INSERT -> state(display.insertMode);
      case NEW_LINE -> state(newLine);
      case ORIGIN -> state(display.origin());
      case AUTO_WRAP -> state(display.autoWrap);
      case CURSOR_VISIBLE -> state(display.cursorVisible);
      case ALTERNATE, ALTERNATE_CLEARED_ON_EXIT, ALTERNATE_WITH_CURSOR ->
          state(display.onAlternate());
      default -> isRemembered(mode) ? state(remembered.contains(mode)) : 0;
    };
  }

  void softReset() {
    remembered.remove(APPLICATION_CURSOR);
    display.softReset();
  }

  void reset() {
    remembered.clear();
    newLine = false;
    display.reset();
  }

  private static int state(boolean on) {
    return on ? 1 : 2;
  }

  private static boolean isRemembered(int mode) {
    return mode == APPLICATION_CURSOR || mode == BRACKETED_PASTE || isHarmless(mode - PRIVATE);
  }

  /** Returns whether a private mode is in common use and changes no cell. */
  private static boolean isHarmless(int number) {
    return switch (number) {
      case 3, 4, 5, 8, 66 -> true; // DEC DECCOLM (off in xterm), DECSCLM, DECSCNM, DECARM, DECNKM
      case 12, 1004, 1034 -> true; // xterm: blinking cursor, focus reports, meta key
      case 9, 1000, 1002, 1003, 1005, 1006, 1007, 1015 -> true; // xterm: mouse reports
      default -> false;
    };
  }
}
