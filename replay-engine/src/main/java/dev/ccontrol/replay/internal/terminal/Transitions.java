package dev.ccontrol.replay.internal.terminal;

import java.util.Arrays;

/**
 * The parser's state table, after the syntax in ECMA-48 5.3 to 5.6. For each state and byte it
 * holds an action and the next state.
 */
final class Transitions {
  static final int GROUND = 0;
  static final int ESCAPE = 1;
  static final int ESCAPE_INTERMEDIATE = 2;
  static final int CSI_ENTRY = 3;
  static final int CSI_PARAMETER = 4;
  static final int CSI_INTERMEDIATE = 5;
  static final int CSI_MALFORMED = 6;
  static final int OSC_STRING = 7;
  static final int OTHER_STRING = 8;
  private static final int STATES = 9;

  static final int IGNORE = 0;
  static final int CONTROL = 1;
  static final int BEGIN = 2;
  static final int PREFIX = 3;
  static final int PARAMETER = 4;
  static final int INTERMEDIATE = 5;
  static final int END_ESCAPE = 6;
  static final int END_CSI = 7;
  static final int END_MALFORMED = 8;
  static final int BEGIN_STRING = 9;
  static final int STRING_BYTE = 10;
  static final int END_STRING = 11;
  static final int READ_AGAIN = 12;

  private static final byte[] TABLE = new byte[STATES << 8];

  static {
    for (int state = ESCAPE; state <= CSI_MALFORMED; state++) {
      on(state, 0x00, 0x1f, CONTROL, state);
      on(state, Ascii.DEL, IGNORE, state);
      on(state, 0x80, 0xff, READ_AGAIN, GROUND);
    }

    on(ESCAPE, ' ', '/', INTERMEDIATE, ESCAPE_INTERMEDIATE);
    on(ESCAPE, '0', '~', END_ESCAPE, GROUND);
    on(ESCAPE, '[', IGNORE, CSI_ENTRY);
    on(ESCAPE, ']', BEGIN_STRING, OSC_STRING);
    for (char opener : new char[] {'P', 'X', '^', '_'}) { // DCS, SOS, PM, APC
      on(ESCAPE, opener, BEGIN_STRING, OTHER_STRING);
    }
    on(ESCAPE_INTERMEDIATE, ' ', '/', INTERMEDIATE, ESCAPE_INTERMEDIATE);
    on(ESCAPE_INTERMEDIATE, '0', '~', END_ESCAPE, GROUND);

    for (int state = CSI_ENTRY; state <= CSI_INTERMEDIATE; state++) {
      on(state, ' ', '/', INTERMEDIATE, CSI_INTERMEDIATE);
      on(state, '0', '?', IGNORE, CSI_MALFORMED);
      on(state, '@', '~', END_CSI, GROUND);
    }
    for (int state = CSI_ENTRY; state <= CSI_PARAMETER; state++) {
      on(state, '0', ';', PARAMETER, CSI_PARAMETER);
    }
    on(CSI_ENTRY, '<', '?', PREFIX, CSI_PARAMETER);
    on(CSI_MALFORMED, ' ', '?', IGNORE, CSI_MALFORMED);
    on(CSI_MALFORMED, '@', '~', END_MALFORMED, GROUND);

    for (int state = OSC_STRING; state <= OTHER_STRING; state++) {
      on(state, 0x00, 0x1f, IGNORE, state);
      on(state, ' ', 0xff, STRING_BYTE, state);
    }
    on(OSC_STRING, Ascii.BEL, END_STRING, GROUND); // xterm

    for (int state = GROUND; state < STATES; state++) {
      on(state, Ascii.CAN, IGNORE, GROUND);
      on(state, Ascii.SUB, IGNORE, GROUND);
      on(state, Ascii.ESC, state >= OSC_STRING ? END_STRING : BEGIN, ESCAPE);
    }
  }

  private Transitions() {}

  static int lookUp(int state, int value) {
    return TABLE[state << 8 | value] & 0xff;
  }

  static int action(int entry) {
    return entry >> 4;
  }

  static int nextState(int entry) {
    return entry & 0xf;
  }

  private static void on(int state, int value, int action, int next) {
    on(state, value, value, action, next);
  }

  private static void on(int state, int first, int last, int action, int next) {
    Arrays.fill(TABLE, state << 8 | first, (state << 8 | last) + 1, (byte) (action << 4 | next));
  }
}
