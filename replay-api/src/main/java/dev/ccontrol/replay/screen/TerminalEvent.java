package dev.ccontrol.replay.screen;

/**
 * Something in a program's output that the screen's text does not show.
 *
 * @param kind what happened
 * @param detail as each kind describes
 */
public record TerminalEvent(Kind kind, String detail) {
  /** What happened. Later releases may add more. */
  public enum Kind {
    /** The window title changed. The detail is the new title. */
    TITLE,
    /** The bell rang. The detail is empty. */
    BELL,
    /**
     * A control sequence was skipped. The detail names it, as in {@code CSI ?1337h} or {@code OSC
     * 52}, and leaves out any text that it carried.
     */
    UNSUPPORTED_SEQUENCE,
    /**
     * Bytes that are not UTF-8 were shown as U+FFFD. The detail has them in hexadecimal, as in
     * {@code e2 82}.
     */
    REPLACEMENT_CHARACTER
  }
}
