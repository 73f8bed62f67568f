package dev.ccontrol.replay.launch;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;

/**
 * The size of a terminal in character cells.
 *
 * @param rows from 1 to 65,535
 * @param cols from 1 to 65,535
 */
public record TerminalSize(int rows, int cols) {
  /** 24 rows of 80 columns. */
  public static final TerminalSize DEFAULT = new TerminalSize(24, 80);

  /** Refuses a size that no terminal can have, with {@code E_CLI_INVALID_ARG}. */
  public TerminalSize {
    if (rows < 1 || cols < 1 || rows > 0xffff || cols > 0xffff) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "a terminal cannot have " + rows + " rows and " + cols + " columns; use 1 to 65535");
    }
  }

  @Override
  public String toString() {
    return rows + " rows by " + cols + " columns";
  }
}
