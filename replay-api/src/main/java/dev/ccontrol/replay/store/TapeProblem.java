package dev.ccontrol.replay.store;

/**
 * Something wrong with a stored tape.
 *
 * @param id the tape's id
 * @param line where in its document, from 1; 0 if no line applies
 * @param fatal whether the tape cannot be played as it is written; if not, only strict mode refuses
 *     it
 * @param message the cause and what to do
 */
public record TapeProblem(String id, int line, boolean fatal, String message) {
  /** Returns {@code id:line: message}. */
  @Override
  public String toString() {
    return id + (line > 0 ? ":" + line : "") + ": " + message;
  }
}
