package dev.ccontrol.replay.tape;

/** What a tape's program was connected to. */
public enum TapeKind {
  /** A terminal. */
  PTY,
  /** Pipes. */
  PIPES,
  /** Not stated, as in a hand-written tape: it serves both. */
  ANY
}
