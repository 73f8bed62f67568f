package dev.ccontrol.replay.screen;

/**
 * One column of one row.
 *
 * @param text a character with its combining marks; a space if blank; empty if the width is 0
 * @param width 1, or 2 for a wide character, or 0 for the column that a wide character covers to
 *     its right
 * @param style how it is drawn
 */
public record Cell(String text, int width, Style style) {
  /** A cell that nothing was written to. */
  public static final Cell BLANK = new Cell(" ", 1, Style.DEFAULT);
}
