package dev.ccontrol.replay.fs.internal.json5;

import dev.ccontrol.replay.text.Bytes;
import java.util.List;

/** A document's bytes, and the line of each. */
final class Source {
  private static final List<String> CONFLICT_MARKERS =
      List.of("<<<<<<<", "|||||||", "=======", ">>>>>>>");

  final Bytes bytes;
  private final int length;
  private final byte[] block = new byte[1024];

  // Lines are mostly asked for in order, so counting goes on from the last answer.
  private int countedTo;
  private int line = 1;

  Source(Bytes bytes) {
    this.bytes = bytes;
    this.length = bytes.length();
  }

  /** Returns the byte at an offset, or -1 past the end. */
  int at(int offset) {
    return offset < length ? bytes.get(offset) : -1;
  }

  /**
   * Returns the offset of the first byte in a string that needs a closer look: the quote, a control
   * character, or one outside ASCII. A backslash is passed with the ASCII byte that it escapes.
   */
  int skipPlainText(int from, int quote) {
    // Most strings are short; for the others, larger and larger blocks are copied.
    for (int at = from, size = 64; ; size = Math.min(size * 2, block.length)) {
      int count = Math.min(size, length - at);
      bytes.slice(at, at + count).copyInto(block, 0);
      int i = 0;
      while (i < count - 1 && block[i] >= ' ' && block[i] != quote) {
        if (block[i] != '\\') {
          i++;
        } else if (block[i + 1] >= ' ' || block[i + 1] == '\n') {
          i += 2;
        } else {
          break;
        }
      }
      at += i;
      if (i < size - 1) {
        return at;
      }
    }
  }

  String text(int from, int to) {
    return bytes.slice(from, to).text();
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
