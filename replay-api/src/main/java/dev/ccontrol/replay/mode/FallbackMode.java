package dev.ccontrol.replay.mode;

/** What a miss does while recording is disabled. */
public enum FallbackMode {
  /** Fail with {@code E_TAPE_MISS}; the real program never starts. */
  NOT_FOUND,
  /** Go live and save nothing. */
  PROXY
}
