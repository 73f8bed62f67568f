package dev.ccontrol.replay.tape;

/** How an input came back as output. */
public enum Echo {
  /** It did not. Left out of the file. */
  NONE,
  /**
   * The player echoes the text as it is typed, then CR LF if it is a line. Written {@code true}.
   */
  FULL,
  /** The player echoes the text; the answer to Enter is in the output. Written {@code "text"}. */
  TEXT,
  /** Whatever the program drew of it is in the output. Written {@code "output"}. */
  IN_OUTPUT;

  /** Returns whether the player makes the echo, which is then not in the exchange's output. */
  public boolean byPlayer() {
    return this == FULL || this == TEXT;
  }
}
