package dev.ccontrol.replay.tools;

/** How far {@link TapeTools#verify} goes. */
public enum VerifyMode {
  /** Say what would run, and run nothing. */
  DRY_RUN,
  /** Run the programs and report drift. */
  CHECK,
  /** Also record again the tapes that drifted. */
  UPDATE
}
