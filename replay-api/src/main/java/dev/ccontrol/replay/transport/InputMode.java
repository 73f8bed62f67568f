package dev.ccontrol.replay.transport;

/** How a program's input was set up at the moment it was written to. */
public enum InputMode {
  /** A terminal that echoes what is typed (ECHO on). */
  ECHOED,
  /** A password prompt: whole lines, not echoed (ECHO off, ICANON on). */
  HIDDEN,
  /** The program reads keys and may echo them itself (both off), or the mode is unknown. */
  KEYS,
  /** Nothing is echoed and nothing is implied about secrecy: a pipe, or a tape without echo. */
  SILENT;

  /** Returns whether the input may come back as output. */
  public boolean mayEcho() {
    return this == ECHOED || this == KEYS;
  }
}
