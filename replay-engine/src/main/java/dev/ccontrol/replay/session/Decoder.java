package dev.ccontrol.replay.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.EscapeScanner;

/**
 * Turns one channel's bytes into plain text, however they are cut, noting where each character lay.
 */
final class Decoder {
  private final Channel channel;
  private final PlainText text;
  private final Echoes echoes;
  private final boolean onTerminal;
  private final boolean strict;
  private final EscapeScanner scanner = new EscapeScanner();
  private final byte[] character = new byte[4];
  private int have;
  private int need;
  private int characterStart;
  private int returns;
  private int returnStart;
  private boolean malformed;

  Decoder(Channel channel, PlainText text, Echoes echoes, boolean onTerminal, boolean strict) {
    this.channel = channel;
    this.text = text;
    this.echoes = echoes;
    this.onTerminal = onTerminal;
    this.strict = strict;
  }

  /** Returns whether strict decoding has stopped at bytes that are not UTF-8. */
  boolean malformed() {
    return malformed;
  }

  /**
   * Decodes {@code data[from, to)}, where {@code data[0]} has the raw offset {@code base}. Returns
   * how far it got: it stops at a line that cannot yet be told from an echo, and when {@link
   * #malformed}.
   */
  int decode(Bytes data, int from, int to, int base) {
    int i = from;
    while (i < to && !malformed) {
      int b = data.get(i);
      if (have > 0) {
        boolean continues = (b & 0xc0) == 0x80;
        if (continues) {
          character[have++] = (byte) b;
          i++;
        }
        if (!continues || have == need) {
          endCharacter(base + i);
        }
      } else if (!scanner.isText(b)) {
        text.markStyled();
        i++;
      } else if (b == '\r') {
        if (returns++ == 0) {
          returnStart = base + i;
          if (onTerminal) {
            echoes.dropPromptPadding();
          }
        }
        i++;
      } else if (b == '\n') {
        if (!endLine(base + i)) {
          break;
        }
        i++;
      } else if (b < 0x80) {
        releaseReturns();
        int end = asciiEnd(data, i + 1, to);
        text.appendAscii(data, i, end, channel, base + i);
        i = end;
      } else {
        releaseReturns();
        character[have++] = (byte) b;
        characterStart = base + i++;
        need = Utf8.lengthOf(b);
        if (need == 1) {
          endCharacter(base + i);
        }
      }
    }
    return i;
  }

  private static int asciiEnd(Bytes data, int from, int to) {
    int end = from;
    while (end < to && (byte) data.get(end) >= ' ') {
      end++;
    }
    return end;
  }

  private boolean endLine(int raw) {
    if (returns > 1) {
      text.markStyled();
    }
    Echoes.Verdict verdict = echoes.endLine();
    if (verdict == Echoes.Verdict.UNDECIDED) {
      return false;
    }
    if (verdict == Echoes.Verdict.OUTPUT) {
      text.append('\n', channel, returns > 0 ? returnStart : raw, raw + 1);
    }
    returns = 0;
    text.beginLine();
    return true;
  }

  private void endCharacter(int rawEnd) {
    String decoded = new String(character, 0, have, UTF_8);
    malformed = strict && decoded.charAt(0) == '\ufffd' && !Bytes.of(character, 0, have).isUtf8();
    for (int i = 0; i < decoded.length() && !malformed; i++) {
      text.append(
          decoded.charAt(i),
          channel,
          characterStart,
          i + 1 == decoded.length() ? rawEnd : characterStart);
    }
    have = 0;
  }

  /** Adds the CRs that no LF has followed. At the start of a terminal's line they do nothing. */
  void releaseReturns() {
    if (returns > 0) {
      showReturns();
      returns = 0;
    }
  }

  /** Adds them for a last look, and still holds them: the caller takes them off again. */
  void showReturns() {
    for (int i = 0; i < returns && !(onTerminal && text.length() == text.lineStart()); i++) {
      text.append('\r', channel, returnStart + i, returnStart + i + 1);
    }
  }

  /** The output has ended at this raw offset. */
  void finish(int rawEnd) {
    releaseReturns();
    if (have > 0) {
      endCharacter(rawEnd);
    }
  }
}
