package dev.ccontrol.replay.screen;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.TerminalText;
import java.util.List;
import java.util.stream.Stream;

/**
 * Names a screen that is kept in a text file, and says what of it is compared. Secrets, the working
 * folder and the project's folder are always masked. The cursor is not compared.
 *
 * <pre>{@code
 * session.assertSnapshot(Snapshot.named("menu").withStyles().masking("\\d+ ms"));
 * }</pre>
 *
 * @param name the file's name without {@code .txt}: a letter or digit, then up to 79 letters,
 *     digits, spaces, dots, hyphens and underscores
 * @param styles whether colours and attributes are compared too
 * @param patterns regular expressions in the dialect of scenarios. What they match in a line is
 *     left out, whatever its length
 * @param regions rectangles that are left out
 */
public record Snapshot(String name, boolean styles, List<String> patterns, List<Region> regions) {
  /** What a snapshot file's name ends in. */
  public static final String EXTENSION = ".txt";

  /** Refuses an unusable name with {@code E_CLI_INVALID_ARG}. */
  public Snapshot {
    if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} ._-]{0,79}")) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          TerminalText.quote(name)
              + " cannot name a snapshot; begin with a letter or digit, and use up to 80 letters, digits, spaces, dots, hyphens and underscores");
    }
    patterns = List.copyOf(patterns);
    regions = List.copyOf(regions);
  }

  /**
   * A rectangle of cells. It may reach past the screen's edges.
   *
   * @param row its first row, from 0
   * @param col its first column, from 0
   * @param rows its height
   * @param cols its width
   */
  public record Region(int row, int col, int rows, int cols) {
    /** Refuses a negative position or an empty size with {@code E_CLI_INVALID_ARG}. */
    public Region {
      if (row < 0 || col < 0 || rows < 1 || cols < 1) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG,
            "a masked region needs a row and column from 0, and a height and width from 1");
      }
    }

    /** Returns whether a cell lies in it. */
    public boolean contains(int cellRow, int cellCol) {
      return cellRow >= row && cellRow - row < rows && cellCol >= col && cellCol - col < cols;
    }
  }

  /** A snapshot of the screen's size and text. */
  public static Snapshot named(String name) {
    return new Snapshot(name, false, List.of(), List.of());
  }

  /** Compares colours and attributes too. */
  public Snapshot withStyles() {
    return new Snapshot(name, true, patterns, regions);
  }

  /** Leaves out what a pattern matches in any line. */
  public Snapshot masking(String pattern) {
    return new Snapshot(
        name, styles, Stream.concat(patterns.stream(), Stream.of(pattern)).toList(), regions);
  }

  /** Leaves out a rectangle. */
  public Snapshot masking(int row, int col, int rows, int cols) {
    var region = new Region(row, col, rows, cols);
    return new Snapshot(
        name, styles, patterns, Stream.concat(regions.stream(), Stream.of(region)).toList());
  }
}
