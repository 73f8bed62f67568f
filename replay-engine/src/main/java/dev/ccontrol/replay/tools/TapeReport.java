package dev.ccontrol.replay.tools;

/**
 * What a tool found in, or did with, one tape.
 *
 * @param id the tape's id
 * @param outcome what became of it
 * @param detail a reason or a diff for a person, holding no known secret; may be empty
 */
public record TapeReport(String id, Outcome outcome, String detail) {
  /** What became of a tape. Later releases may add outcomes. */
  public enum Outcome {
    /** There was nothing to do. */
    UNCHANGED,
    /** The real program still does what the tape says. */
    PASSED,
    /** The real program does something else. */
    DRIFTED,
    /** It would be run, but this is a dry run. */
    WOULD_RUN,
    /** It was not looked at, for the reason given. */
    SKIPPED,
    /** It holds a secret. */
    SECRET,
    /** No run used it. */
    UNUSED,
    /** It was written again. */
    REWRITTEN,
    /** It was removed. */
    REMOVED,
    /** It was copied. */
    COPIED,
    /** It was moved. */
    MOVED,
    /** It does not load. */
    DAMAGED,
    /** Its program could not be run, or it could not be written. */
    FAILED
  }
}
