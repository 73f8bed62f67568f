package dev.ccontrol.replay.screen;

import java.util.List;

/**
 * One row of a screen.
 *
 * @param text the characters up to the last written cell. Printed spaces at the end stay, so a
 *     prompt reads {@code "$ "}; erased and untouched cells at the end do not. A wide character
 *     appears once.
 * @param cells one for each column
 * @param wrapped whether the text ran over the right edge and goes on in the next row
 */
public record Row(String text, List<Cell> cells, boolean wrapped) {
  /** Copies the cells. */
  public Row {
    cells = List.copyOf(cells);
  }
}
