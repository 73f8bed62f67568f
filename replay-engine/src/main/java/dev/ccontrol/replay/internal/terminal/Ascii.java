package dev.ccontrol.replay.internal.terminal;

/** The control characters that a terminal acts on (ECMA-48 5.2). */
final class Ascii {
  static final int BEL = 0x07;
  static final int BS = 0x08;
  static final int HT = 0x09;
  static final int LF = 0x0a;
  static final int VT = 0x0b;
  static final int FF = 0x0c;
  static final int CR = 0x0d;
  static final int SO = 0x0e;
  static final int SI = 0x0f;
  static final int CAN = 0x18;
  static final int SUB = 0x1a;
  static final int ESC = 0x1b;
  static final int DEL = 0x7f;

  private Ascii() {}
}
