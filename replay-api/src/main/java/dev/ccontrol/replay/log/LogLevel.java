package dev.ccontrol.replay.log;

/** How much is logged. */
public enum LogLevel {
  /** Nothing. */
  SILENT,
  /** Warnings, misses, going live, saved tapes and injected faults. */
  INFO,
  /** Also each hit, normalization, decorator and injected delay. */
  DEBUG
}
