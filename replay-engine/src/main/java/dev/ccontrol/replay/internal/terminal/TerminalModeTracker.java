package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.text.Bytes;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Follows the output to a real terminal, to undo the modes that a program leaves on. Thread-safe.
 */
public final class TerminalModeTracker {
  private static final int CURSOR_VISIBLE = 25;
  private static final int FOCUS_REPORTS = 1004;

  /**
   * Application cursor keys, the alternate screens, mouse and focus reports, and bracketed paste.
   */
  private static final Set<Integer> OFF_IN_A_SHELL =
      Set.of(1, 47, 1047, 1049, 9, 1000, 1002, 1003, 1004, 1005, 1006, 1015, 1016, 2004);

  private final Parser parser = new Parser(this::readText, this::note);
  private final Set<Integer> changed = new TreeSet<>();
  private boolean sawEscape;
  private boolean midLine;

  public synchronized void feed(Bytes output) {
    parser.feed(output);
  }

  private int readText(byte[] in, int from, int end) {
    for (int at = from; at < end; at++) {
      if (in[at] == Ascii.ESC) {
        sawEscape = true;
        return at;
      } else if ((in[at] & 0xff) >= ' ' || in[at] == Ascii.LF) {
        midLine = in[at] != Ascii.LF;
      }
    }
    return end;
  }

  /**
   * Returns what puts modes, scroll region and colours back, and moves to the start of a fresh
   * line.
   */
  public synchronized Bytes undo() {
    var undo = new StringBuilder();
    for (int mode : changed) {
      undo.append("\033[?").append(mode).append(mode == CURSOR_VISIBLE ? 'h' : 'l');
    }
    if (sawEscape) {
      undo.append("\0337\033[r\0338\033[m"); // DECSTBM homes the cursor, hence DECSC and DECRC.
    }
    return Bytes.utf8(midLine ? undo + "\r\n" : undo.toString());
  }

  /**
   * Returns what stops the reports of the mouse and the focus, which a shell would take for keys.
   */
  public synchronized Bytes stopReports() {
    boolean reporting =
        changed.stream().anyMatch(mode -> mode == FOCUS_REPORTS || MouseModes.isTracking(mode));
    return Bytes.utf8(
        changed.stream()
            .filter(
                mode ->
                    reporting
                        && (mode == FOCUS_REPORTS
                            || MouseModes.isTracking(mode)
                            || MouseModes.isEncoding(mode)))
            .map(mode -> "\033[?" + mode + "l")
            .collect(Collectors.joining()));
  }

  /** Returns what sets the modes again after {@link #undo}. */
  public synchronized Bytes redo() {
    var redo = new StringBuilder();
    for (int mode : changed) {
      redo.append("\033[?").append(mode).append(mode == CURSOR_VISIBLE ? 'l' : 'h');
    }
    return Bytes.utf8(redo.toString());
  }

  public synchronized boolean onAlternateScreen() {
    return changed.contains(47) || changed.contains(1047) || changed.contains(1049);
  }

  private void note(Sequence csi) {
    boolean on = csi.code() == (Sequence.PRIVATE | 'h');
    for (int i = 0; i < csi.size() && (on || csi.code() == (Sequence.PRIVATE | 'l')); i++) {
      int mode = csi.get(i);
      if (MouseModes.isTracking(mode)) {
        changed.removeIf(MouseModes::isTracking); // Only one kind is in force.
      }
      if (mode == CURSOR_VISIBLE ? !on : on && OFF_IN_A_SHELL.contains(mode)) {
        changed.add(mode);
      } else {
        changed.remove(mode);
      }
    }
  }
}
