package dev.ccontrol.replay.internal.terminal;

/**
 * What a program has asked to be told of the mouse. The numbers are xterm's private modes, from
 * "Mouse Tracking" in XTerm Control Sequences.
 *
 * @param tracking which events are reported; 0 for none
 * @param encoding how a report is written; 0 for three single bytes
 * @param wheelSendsArrows whether alternate scroll is on and the alternate screen shows
 */
public record MouseModes(int tracking, int encoding, boolean wheelSendsArrows) {
  static final MouseModes OFF = new MouseModes(0, 0, false);

  // Each kind of tracking reports all that the ones before it do.
  static final int PRESSES = 9;
  static final int BUTTONS = 1000;
  static final int DRAGS = 1002;
  static final int ALL_MOTION = 1003;

  static final int UTF8 = 1005;
  static final int SGR = 1006;
  static final int URXVT = 1015;
  static final int SGR_PIXELS = 1016;

  static boolean isTracking(int mode) {
    return mode == PRESSES || mode == BUTTONS || mode == DRAGS || mode == ALL_MOTION;
  }

  static boolean isEncoding(int mode) {
    return mode == UTF8 || mode == SGR || mode == URXVT || mode == SGR_PIXELS;
  }
}
