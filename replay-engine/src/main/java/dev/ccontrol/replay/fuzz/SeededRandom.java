package dev.ccontrol.replay.fuzz;

import java.util.List;

/**
 * The SplitMix64 generator. It is spelled out so that no Java version can change what a seed gives.
 */
final class SeededRandom {
  private long state;

  SeededRandom(long seed) {
    state = seed;
  }

  /** Returns a number from 0 up to, but without, the bound. */
  int below(int bound) {
    state += 0x9e3779b97f4a7c15L;
    long bits = (state ^ (state >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return (int) Long.remainderUnsigned(bits ^ (bits >>> 31), bound);
  }

  boolean oneIn(int cases) {
    return below(cases) == 0;
  }

  <T> T pick(List<T> items) {
    return items.get(below(items.size()));
  }
}
