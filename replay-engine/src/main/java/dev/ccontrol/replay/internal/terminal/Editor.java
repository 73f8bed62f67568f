package dev.ccontrol.replay.internal.terminal;

/** Erases, inserts and deletes around the cursor. New blanks take the current background. */
final class Editor {
  private static final int TO_END = 0;
  private static final int TO_START = 1;
  private static final int ALL = 2;
  private static final int SCROLLBACK = 3;

  private final Display display;

  Editor(Display display) {
    this.display = display;
  }

  void eraseInDisplay(int extent) {
    switch (extent) {
      case TO_END -> {
        eraseInLine(TO_END);
        display.grid().clear(display.row() + 1, display.rows(), eraser());
      }
      case TO_START -> {
        display.grid().clear(0, display.row(), eraser());
        eraseInLine(TO_START);
      }
      case ALL -> eraseScreen();
      case SCROLLBACK -> display.scrollback.clear(); // xterm
      default -> {}
    }
  }

  void eraseScreen() {
    display.grid().clear(0, display.rows(), eraser());
  }

  void eraseInLine(int extent) {
    switch (extent) {
      case TO_END -> display.line().erase(display.nextCol(), display.cols(), eraser());
      case TO_START -> display.line().erase(0, display.col() + 1, eraser());
      case ALL -> display.line().clear(eraser());
      default -> {}
    }
  }

  void eraseCharacters(int count) {
    int col = settledCol();
    display.line().erase(col, Math.min(col + count, display.cols()), eraser());
  }

  void insertCharacters(int count) {
    display.line().insert(settledCol(), count, eraser());
  }

  void deleteCharacters(int count) {
    display.line().delete(settledCol(), count, eraser());
  }

  void insertLines(int count) {
    if (display.inRegion()) {
      display.grid().scrollDown(display.row(), display.bottom(), count, eraser());
      display.moveToCol(0);
    }
  }

  void deleteLines(int count) {
    if (display.inRegion()) {
      display.grid().scrollUp(display.row(), display.bottom(), count, eraser());
      display.moveToCol(0);
    }
  }

  /** Inserts blank columns into every row of the region, if the cursor is inside it. */
  void insertColumns(int col, int count) {
    if (display.inRegion()) {
      for (int row = display.top(); row < display.bottom(); row++) {
        display.grid().line(row).insert(col, count, eraser());
      }
    }
  }

  /** Deletes columns from every row of the region, if the cursor is inside it. */
  void deleteColumns(int col, int count) {
    if (display.inRegion()) {
      for (int row = display.top(); row < display.bottom(); row++) {
        display.grid().line(row).delete(col, count, eraser());
      }
    }
  }

  /** Fills the screen with the letter E, and resets the region and the cursor. */
  void showAlignmentPattern() {
    display.setRegion(0, display.rows());
    display.moveTo(0, 0);
    for (int row = 0; row < display.rows(); row++) {
      for (int col = 0; col < display.cols(); col++) {
        display.grid().line(row).write(col, 'E', 1, Pen.DEFAULT);
      }
    }
  }

  /** Cancels a pending wrap, and returns the cursor's column. */
  private int settledCol() {
    display.moveToCol(display.col());
    return display.col();
  }

  private long eraser() {
    return Pen.eraser(display.pen);
  }
}
