package dev.ccontrol.replay.mode;

/** When the real program runs and its conversation is saved. */
public enum RecordMode {
  /** Replay what a tape has. On a miss, go live and save. */
  NEW,
  /** Always go live, and replace the tape that has the same launch and inputs. */
  OVERWRITE,
  /** Replay what a tape has and never save. The {@link FallbackMode} decides a miss. */
  DISABLED
}
