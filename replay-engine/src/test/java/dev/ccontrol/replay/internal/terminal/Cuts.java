package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Cuts a stream as reads might. */
final class Cuts {
  private Cuts() {}

  static List<Bytes> of(Bytes whole, int longest, Random random) {
    var pieces = new ArrayList<Bytes>();
    for (int from = 0; from < whole.length(); ) {
      int to = Math.min(from + 1 + random.nextInt(longest), whole.length());
      pieces.add(whole.slice(from, to));
      from = to;
    }
    return pieces;
  }
}
