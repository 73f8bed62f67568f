package dev.ccontrol.replay.fs.internal.json5;

import dev.ccontrol.replay.text.Bytes;
import java.util.List;

/** A document's bytes, and the line of each. */
final class Source {
  private static final List<String> CONFLICT_MARKERS =
      List.of("<<<<<<<", "|||||||", "=======", ">>>>>>>");

  final Bytes bytes;

  // Lines are mostly asked for in order, so counting goes on from the last answer.
  private int countedTo;
  private int line = 1;

  Source(Bytes bytes) {
    this.bytes = bytes;
  }

  /** Returns the byte at an offset, or -1 past the end. */
  int at(int offset) {
    return offset < bytes.length() ? bytes.get(offset) : -1;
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
