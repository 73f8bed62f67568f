package dev.ccontrol.replay.fs.internal.json5;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.text.Bytes;
import java.util.List;

/** A document's bytes, and the line of each. */
final class Source {
  private static final List<String> CONFLICT_MARKERS =
      List.of("<<<<<<<", "|||||||", "=======", ">>>>>>>");

  private static final int WINDOW_BYTES = 8192;

  final Bytes bytes;
  private final int length;

  /** A copy of the bytes from {@link #base} on, so that the loops below run over a plain array. */
  private final byte[] window;

  private int base;
  private int filled;

  // Lines are mostly asked for in order, so counting goes on from the last answer.
  private int countedTo;
  private int line = 1;

  Source(Bytes bytes) {
    this.bytes = bytes;
    this.length = bytes.length();
    this.window = new byte[Math.min(length, WINDOW_BYTES)];
  }

  /** Returns the byte at an offset, or -1 past the end. */
  int at(int offset) {
    int index = offset - base;
    if (index >= 0 && index < filled) {
      return window[index] & 0xff;
    }
    return offset < length ? bytes.get(offset) : -1;
  }

  /**
   * Moves the window, unless it holds two bytes from an offset on, and returns that one's index.
   */
  private int enter(int offset) {
    if (offset < base || offset - base > filled - 2) {
      base = Math.min(offset, length);
      filled = Math.min(window.length, length - base);
      bytes.slice(base, base + filled).copyInto(window, 0);
    }
    return offset - base;
  }

  /** Returns the offset after some or all of the spaces at one. */
  int skipSpaces(int from) {
    int i = enter(from);
    while (i < filled && window[i] == ' ') {
      i++;
    }
    return base + i;
  }

  /** Returns the offset after some or all of the ASCII letters, digits and underscores at one. */
  int skipNameBytes(int from) {
    int i = enter(from);
    for (; i < filled; i++) {
      int b = window[i];
      if (!((b >= 'a' && b <= 'z')
          || (b >= 'A' && b <= 'Z')
          || (b >= '0' && b <= '9')
          || b == '_')) {
        break;
      }
    }
    return base + i;
  }

  /**
   * Returns the offset of the first byte in a string that needs a closer look: the quote, a control
   * character, or one outside ASCII. A backslash is passed with the ASCII byte that it escapes.
   */
  int skipPlainText(int from, int quote) {
    int at = from;
    while (true) {
      int i = enter(at);
      while (i < filled - 1 && window[i] >= ' ' && window[i] != quote) {
        if (window[i] != '\\') {
          i++;
        } else if (window[i + 1] >= ' ' || window[i + 1] == '\n') {
          i += 2;
        } else {
          break;
        }
      }
      at = base + i;
      if (i < filled - 1 || base + filled == length) {
        return at;
      }
    }
  }

  String text(int from, int to) {
    return from >= base && to <= base + filled
        ? new String(window, from - base, to - from, UTF_8)
        : bytes.slice(from, to).text();
  }

  int line(int offset) {
    for (; countedTo < offset; countedTo++) {
      line += endsLine(countedTo) ? 1 : 0;
    }
    for (; countedTo > offset; countedTo--) {
      line -= endsLine(countedTo - 1) ? 1 : 0;
    }
    return line;
  }

  private boolean endsLine(int offset) {
    return at(offset) == '\n' || (at(offset) == '\r' && at(offset + 1) != '\n');
  }

  /** Returns a syntax error, which blames an unfinished merge if the line is a marker of one. */
  DocumentException error(int offset, String problem) {
    int start = offset;
    while (start > 0 && !endsLine(start - 1)) {
      start--;
    }
    boolean conflict = CONFLICT_MARKERS.contains(text(start, Math.min(start + 7, bytes.length())));
    return new DocumentException(
        line(offset), conflict ? "a git conflict marker is left here; finish the merge" : problem);
  }
}
