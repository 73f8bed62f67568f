package dev.ccontrol.replay.launch;

/** Where output was written. A PTY has only {@link #STDOUT}. */
public enum Channel {
  /** Standard output, or the terminal. */
  STDOUT,
  /** Standard error, on pipes. */
  STDERR
}
