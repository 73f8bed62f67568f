package dev.ccontrol.replay.mode;

/** How an injected fault looks. */
public enum ErrorMode {
  /** The program exits instead of answering. */
  EXIT,
  /** The program exits part-way through its answer. */
  TRUNCATE
}
