package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Collects the complete lines of a call's input, and the absolute paths in them, as in {@code
 * .output /tmp/x/a.csv}. Not thread-safe.
 */
final class InputPaths {
  /** Beyond these, input is taken to be data rather than commands. */
  private static final int MOST_BYTES = 1 << 20;

  private static final int MOST_PATHS = 256;

  private final StringBuilder unread = new StringBuilder();
  private final Set<String> seen = new HashSet<>();
  private final boolean everyLine;
  private int received;

  /** Lines of input, and the absolute paths in them that no earlier line had. */
  record Lines(String text, List<String> paths) {}

  /** Unless {@code everyLine}, lines without a path may be left out, which is faster. */
  InputPaths(boolean everyLine) {
    this.everyLine = everyLine;
  }

  void add(Bytes input) {
    int taken = Math.min(input.length(), MOST_BYTES - received);
    if (taken > 0
        && (everyLine
            || !unread.isEmpty()
            || input.slice(0, taken).indexOf('/', 0) >= 0
            || !Keystrokes.isLineEnd(input.get(taken - 1)))) {
      unread.append(input.slice(0, taken).latin1());
    }
    received += taken;
  }

  /** Returns the lines that have not been returned yet. */
  Lines take() {
    int end = unread.length();
    while (end > 0 && !Keystrokes.isLineEnd(unread.charAt(end - 1))) {
      end--;
    }
    if (end == 0) {
      return new Lines("", List.of());
    }
    String lines = Keystrokes.corrected(Bytes.ofLatin1(unread.substring(0, end)).text());
    unread.delete(0, end);
    var paths = new ArrayList<String>();
    for (String path : PathNames.absoluteIn(lines)) {
      if (seen.size() < MOST_PATHS && seen.add(path)) {
        paths.add(path);
      }
    }
    return new Lines(lines, paths);
  }
}
