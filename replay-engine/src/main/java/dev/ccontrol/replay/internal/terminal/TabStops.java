package dev.ccontrol.replay.internal.terminal;

import java.util.BitSet;

/** The columns at which a tab stops; at first, every eighth. */
final class TabStops {
  private static final int INTERVAL = 8;

  private final BitSet stops = new BitSet();

  TabStops() {
    reset();
  }

  void reset() {
    stops.clear();
    for (int col = INTERVAL; col < Terminal.MAX_SIDE; col += INTERVAL) {
      stops.set(col);
    }
  }

  void set(int col) {
    stops.set(col);
  }

  void clear(int col) {
    stops.clear(col);
  }

  void clearAll() {
    stops.clear();
  }

  /** Returns the column {@code count} stops to the right, but at most {@code last}. */
  int after(int col, int count, int last) {
    for (int i = 0; i < count && col < last; i++) {
      int next = stops.nextSetBit(col + 1);
      col = next < 0 ? last : next;
    }
    return Math.min(col, last);
  }

  /** Returns the column {@code count} stops to the left, but at least 0. */
  int before(int col, int count) {
    for (int i = 0; i < count && col > 0; i++) {
      col = Math.max(stops.previousSetBit(col - 1), 0);
    }
    return col;
  }
}
