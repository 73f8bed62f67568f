package dev.ccontrol.replay.internal.terminal;

/**
 * The modes by which a program changes what the keyboard sends.
 *
 * @param applicationCursor whether the arrows, Home and End begin with SS3 in place of CSI
 * @param bracketedPaste whether pasted text is marked at both ends
 */
public record KeyModes(boolean applicationCursor, boolean bracketedPaste) {
  /** The modes of a terminal that no program has changed. */
  public static final KeyModes INITIAL = new KeyModes(false, false);
}
