package dev.ccontrol.replay.mode;

/** Where in a tape an input is looked for. */
public enum MatchOrder {
  /** Right after the inputs that came before it, so that a program's state is respected. */
  SEQUENCE,
  /** Anywhere, by prompt and input alone. For programs without state. */
  ANY
}
