package dev.ccontrol.replay.shim.internal.runner;

/** What a runner knows of the test to which a stored scope belongs. */
public enum Presence {
  /** The test no longer exists. */
  GONE,
  /** The test may exist, and is not known to have run to its end. */
  LEFT_OUT,
  /** The same holds of set-up that tests share. */
  SET_UP_LEFT_OUT,
  /** The test passed in this run. */
  PASSED,
  /** The scope is not one of this runner's. */
  UNKNOWN;

  public boolean isLeftOut() {
    return this == LEFT_OUT || this == SET_UP_LEFT_OUT;
  }
}
