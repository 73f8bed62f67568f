package dev.ccontrol.replay.screen;

/**
 * Where the next character goes.
 *
 * @param row counted from 0
 * @param col counted from 0; equal to the number of columns when the last one has just been written
 *     and the next character will wrap
 * @param visible false while the program hides the cursor
 */
public record Cursor(int row, int col, boolean visible) {}
