package dev.ccontrol.replay.internal.terminal;

/**
 * Reads what lies between sequences: UTF-8 text and single control characters. Each maximal
 * ill-formed part counts as one error (Unicode 3.9), however the input was cut.
 */
final class TextDecoder implements Parser.TextReader {
  /** Receives the decoded text. */
  interface Sink {
    /** Takes a run of printable ASCII, which is never empty. */
    void ascii(byte[] in, int from, int to);

    void character(int codePoint);

    void control(int code);

    /** Takes one to three ill-formed bytes, packed with the first one highest. */
    void malformed(int bytes);
  }

  private final Sink sink;
  private int missing;
  private int codePoint;
  private int seen;
  private int lowest;
  private int highest;

  TextDecoder(Sink sink) {
    this.sink = sink;
  }

  @Override
  public int read(byte[] in, int at, int end) {
    while (at < end) {
      int next = in[at];
      if (missing > 0) {
        if (continueCharacter(next & 0xff)) {
          at++;
        }
      } else if (next >= ' ' && next != Ascii.DEL) {
        int from = at;
        do {
          at++;
        } while (at < end && (byte) (in[at] + 1) > ' '); // DEL + 1 overflows to a negative byte
        sink.ascii(in, from, at);
      } else if (next == Ascii.ESC) {
        break;
      } else {
        if (next >= 0) {
          sink.control(next);
        } else {
          beginCharacter(next & 0xff);
        }
        at++;
      }
    }
    return at;
  }

  /** Reports a character that the end of the output cut short. */
  void finish() {
    if (missing > 0) {
      missing = 0;
      sink.malformed(seen);
    }
  }

  /** Follows Unicode's table 3-7, which rules out overlong forms and surrogates. */
  private void beginCharacter(int lead) {
    if (lead < 0xc2 || lead > 0xf4) {
      sink.malformed(lead);
      return;
    }
    missing = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    codePoint = lead & (0x3f >> missing);
    seen = lead;
    lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  }

  private boolean continueCharacter(int next) {
    if (next < lowest || next > highest) {
      finish();
      return false;
    }
    codePoint = codePoint << 6 | (next & 0x3f);
    seen = seen << 8 | next;
    lowest = 0x80;
    highest = 0xbf;
    if (--missing == 0) {
      sink.character(codePoint);
    }
    return true;
  }
}
