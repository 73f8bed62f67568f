package dev.ccontrol.replay.cast;

/** A version of the asciicast format. */
public enum CastVersion {
  /** Played by asciinema 2 and later. It has no exit status. */
  V2,
  /** Played by asciinema 3 and later. */
  V3
}
