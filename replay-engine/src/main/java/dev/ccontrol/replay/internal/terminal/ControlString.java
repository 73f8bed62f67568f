package dev.ccontrol.replay.internal.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The control string being read (ECMA-48 5.6). One instance is reused for all of them. */
final class ControlString {
  static final int MAX_BYTES = 4096;
  static final int OSC = ']';
  static final int DCS = 'P';

  private final byte[] bytes = new byte[MAX_BYTES];
  private int length;
  private int opener;
  private boolean tooLong;
  private boolean endedByBell;

  void begin(int opener) {
    this.opener = opener;
    length = 0;
    tooLong = false;
  }

  void add(int value) {
    if (length < MAX_BYTES) {
      bytes[length++] = (byte) value;
    } else {
      tooLong = true;
    }
  }

  void finish(int terminator) {
    endedByBell = terminator == Ascii.BEL;
  }

  /** Returns the byte after the ESC that began the string. */
  int opener() {
    return opener;
  }

  /** Returns whether bytes past the limit were dropped. */
  boolean tooLong() {
    return tooLong;
  }

  /** Returns the way this string ended, which is how its answer must end. */
  String terminator() {
    return endedByBell ? "\007" : "\033\\";
  }

  boolean startsWith(char first, char second) {
    return length >= 2 && bytes[0] == first && bytes[1] == second;
  }

  /** Returns the number that an OSC string begins with, or -1. */
  int command() {
    int number = 0;
    int at = 0;
    for (; at < length && bytes[at] != ';'; at++) {
      if (bytes[at] < '0' || bytes[at] > '9' || number > Sequence.MAX_VALUE) {
        return -1;
      }
      number = number * 10 + bytes[at] - '0';
    }
    return at == 0 ? -1 : number;
  }

  /** Returns what follows the first semicolon. */
  String argument() {
    String text = new String(bytes, 0, length, UTF_8);
    int semicolon = text.indexOf(';');
    return semicolon < 0 ? "" : text.substring(semicolon + 1);
  }

  /** Names the string without its text, which may be private. */
  @Override
  public String toString() {
    return switch (opener) {
      case OSC -> command() < 0 ? "OSC" : "OSC " + command();
      case DCS -> "DCS";
      case 'X' -> "SOS";
      case '^' -> "PM";
      default -> "APC";
    };
  }
}
