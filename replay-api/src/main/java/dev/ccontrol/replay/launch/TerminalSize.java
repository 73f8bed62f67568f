package dev.ccontrol.replay.launch;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import org.jspecify.annotations.Nullable;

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

  // Written out, because the generated one takes some 20 ms to link in a JVM that has just started.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TerminalSize that && rows == that.rows && cols == that.cols;
  }

  @Override
  public int hashCode() {
    return 31 * rows + cols;
  }

  @Override
  public String toString() {
    return rows + " rows by " + cols + " columns";
  }
}
