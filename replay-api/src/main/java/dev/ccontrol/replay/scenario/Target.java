package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import org.jspecify.annotations.Nullable;

/** Where on the screen the mouse points. Rows, columns and indexes count from 0. */
public sealed interface Target {

  /** Points at a cell. */
  static Target cell(int row, int col) {
    return new Cell(row, col);
  }

  /** Points at the first character of a text that the screen shows exactly once. */
  static Target text(String text) {
    return new Text(text, null);
  }

  /** Points at the first character of one of several equal texts, counted in reading order. */
  static Target text(String text, int index) {
    return new Text(text, index);
  }

  /**
   * A cell.
   *
   * @param row from the top
   * @param col from the left
   */
  record Cell(int row, int col) implements Target {
    /** Refuses a negative number with {@code E_CLI_INVALID_ARG}. */
    public Cell {
      if (row < 0 || col < 0) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG,
            "there is no cell at row " + row + ", column " + col + "; both count from 0");
      }
    }
  }

  /**
   * The first character of a text.
   *
   * @param text on one row, or running on from a row that wrapped
   * @param index which occurrence is meant; null if there must be only one
   */
  record Text(String text, @Nullable Integer index) implements Target {
    /** Refuses an empty text or a negative index with {@code E_CLI_INVALID_ARG}. */
    public Text {
      if (text.isEmpty()) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG, "the text that the mouse points at must not be empty");
      }
      if (index != null && index < 0) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG, "the index of a text counts from 0, and is not " + index);
      }
    }
  }
}
