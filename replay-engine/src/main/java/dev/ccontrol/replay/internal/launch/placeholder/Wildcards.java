package dev.ccontrol.replay.internal.launch.placeholder;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.text.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Matches received bytes against recorded ones that have gaps where secrets or temporary names
 * were. A regular expression would need stack for each gap and a copy of all the bytes for each
 * attempt.
 */
public final class Wildcards {
  private static final int LONGEST_SECRET = 1 << 16;

  /** Adds a gap's value to the bindings. */
  @FunctionalInterface
  interface Binder {
    /** Returns null if the value cannot stand beside those that are bound. */
    @Nullable Bindings bind(Bindings bindings, String value);
  }

  /**
   * The place of a secret or a temporary name.
   *
   * @param key equal for gaps that must hold the same bytes
   * @param without the characters that it cannot hold
   * @param test tells whether a value may stand in it
   */
  record Gap(int key, String without, Predicate<String> test, Binder binder) {
    /**
     * Returns the place of a secret.
     *
     * @param isRecorded tells whether a value is known to be the recorded one
     * @param isSubstitute tells whether a value may stand in for the recorded one
     */
    static Gap ofSecret(
        int number, String without, Predicate<String> isRecorded, Predicate<String> isSubstitute) {
      return new Gap(
          number,
          without,
          isRecorded.or(isSubstitute),
          (bindings, value) ->
              isRecorded.test(value)
                  ? bindings.withDoubtful(number, value)
                  : bindings.withCredential(number, value));
    }

    boolean accepts(String value) {
      return test.test(value);
    }
  }

  private final List<Bytes> literals;
  private final List<Gap> gaps;
  private final Bindings bindings;
  private final int shortest;

  /** There is one literal, perhaps empty, before each gap and one after the last. */
  Wildcards(List<Bytes> literals, List<Gap> gaps, Bindings bindings) {
    this.literals = literals;
    this.gaps = gaps;
    this.bindings = bindings;
    this.shortest = gaps.size() + literals.stream().mapToInt(Bytes::length).sum();
  }

  /** Returns the bytes before the first gap. */
  public Bytes start() {
    return literals.get(0);
  }

  /** Returns the bytes after the last gap. */
  public Bytes end() {
    return literals.get(gaps.size());
  }

  public int shortest() {
    return shortest;
  }

  public long longest() {
    return shortest + (long) gaps.size() * LONGEST_SECRET;
  }

  /** Returns the bindings with the shortest values that fill the gaps, or null if none do. */
  public @Nullable Bindings match(Bytes received) {
    if (!received.startsWith(start())) {
      return null;
    }
    var firstGaps = new HashMap<Integer, Integer>();
    for (int i = 0; i < gaps.size(); i++) {
      firstGaps.putIfAbsent(gaps.get(i).key(), i);
    }
    int[] from = new int[gaps.size()];
    int[] to = new int[gaps.size()];
    from[0] = start().length();
    to[0] = from[0];
    int gap = 0;
    while (gap >= 0 && gap < gaps.size()) {
      int first = requireNonNull(firstGaps.get(gaps.get(gap).key()));
      int end =
          first == gap
              ? nextEnd(received, gap, from[gap], to[gap])
              : to[gap] > from[gap]
                  ? -1
                  : endOfCopy(received, gap, from[gap], received.slice(from[first], to[first]));
      if (end < 0) {
        gap--;
      } else {
        to[gap++] = end;
        if (gap < gaps.size()) {
          from[gap] = end + literals.get(gap).length();
          to[gap] = from[gap];
        }
      }
    }
    if (gap < 0) {
      return null;
    }
    Bindings bound = bindings;
    for (int i = 0; bound != null && i < gaps.size(); i++) {
      bound = gaps.get(i).binder().bind(bound, received.slice(from[i], to[i]).text());
    }
    return bound;
  }

  /** Returns where the gap can end beyond the end tried last, or -1. */
  private int nextEnd(Bytes received, int gap, int start, int tried) {
    for (int i = tried;
        i < received.length() && gaps.get(gap).without().indexOf(received.get(i)) < 0;
        i++) {
      if (goesOn(received, gap, i + 1)
          && gaps.get(gap).accepts(received.slice(start, i + 1).text())) {
        return i + 1;
      }
    }
    return -1;
  }

  private int endOfCopy(Bytes received, int gap, int start, Bytes value) {
    int end = start + value.length();
    return received.slice(start, received.length()).startsWith(value) && goesOn(received, gap, end)
        ? end
        : -1;
  }

  private boolean goesOn(Bytes received, int gap, int end) {
    Bytes rest = received.slice(end, received.length());
    return gap == gaps.size() - 1
        ? rest.length() == end().length() && rest.equals(end())
        : rest.startsWith(literals.get(gap + 1));
  }
}
