package dev.ccontrol.replay.internal.miss;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Ranks recordings by how much they share with what was received, in time linear in their length.
 */
final class Nearness {
  private Nearness() {}

  /** Returns the nearest item, the earliest of equals, or null if there are none. */
  static <T> @Nullable T nearest(Iterable<T> items, Function<T, String> textOf, String received) {
    T best = null;
    double bestScore = -1;
    for (T item : items) {
      double score = score(textOf.apply(item), received);
      if (score > bestScore) {
        best = item;
        bestScore = score;
      }
    }
    return best;
  }

  /** The share of the longer text that lies in the common start and end. */
  private static double score(String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    int start = 0;
    while (start < shorter && a.charAt(start) == b.charAt(start)) {
      start++;
    }
    int end = 0;
    while (start + end < shorter
        && a.charAt(a.length() - 1 - end) == b.charAt(b.length() - 1 - end)) {
      end++;
    }
    return (start + end) / (Math.max(a.length(), b.length()) + 1.0);
  }
}
