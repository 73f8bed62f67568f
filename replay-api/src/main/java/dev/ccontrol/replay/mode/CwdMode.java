package dev.ccontrol.replay.mode;

/** How a launch's working folder is stored and compared. */
public enum CwdMode {
  /**
   * Relative inside the project; any temporary folder equals any other; paths become placeholders.
   */
  PORTABLE,
  /** By absolute path, with no placeholders. */
  EXACT,
  /** Stored as for {@link #PORTABLE}, and not compared. */
  IGNORE
}
