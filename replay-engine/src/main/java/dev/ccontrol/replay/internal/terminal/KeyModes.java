package dev.ccontrol.replay.internal.terminal;

/**
 * The modes by which a program changes what the terminal sends it.
 *
 * @param applicationCursor whether the arrows, Home and End begin with SS3 in place of CSI
 * @param bracketedPaste whether pasted text is marked at both ends
 * @param focusReports whether the program is told when the window gains or loses the focus
 * @param mouse what the mouse reports, and how
 */
public record KeyModes(
    boolean applicationCursor, boolean bracketedPaste, boolean focusReports, MouseModes mouse) {
  /** The modes of a terminal that no program has changed. */
  public static final KeyModes INITIAL = new KeyModes(false, false, false, MouseModes.OFF);
}
