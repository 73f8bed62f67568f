package dev.ccontrol.replay.text.internal;

import java.nio.ByteBuffer;

/**
 * Passes over the ordinary bytes of long output, eight at a time. Each method returns the index of
 * the first other byte in {@code [from, to)}, or else {@code to}.
 */
public final class ByteRuns {
  private static final long ONES = 0x0101010101010101L;
  private static final long TOPS = 0x8080808080808080L;

  private ByteRuns() {}

  /** Stops at one value. */
  public static int until(byte value, byte[] bytes, int from, int to) {
    ByteBuffer words = ByteBuffer.wrap(bytes);
    int at = from;
    while (at <= to - Long.BYTES && (holding(words.getLong(at), value & 0xff) & TOPS) == 0) {
      at += Long.BYTES;
    }
    while (at < to && bytes[at] != value) {
      at++;
    }
    return at;
  }

  /** Stops at a byte that is not {@linkplain #isPlain plain}. */
  public static int plain(byte[] bytes, int from, int to) {
    ByteBuffer words = ByteBuffer.wrap(bytes);
    int at = from;
    while (at <= to - Long.BYTES && allPlain(words.getLong(at))) {
      at += Long.BYTES;
    }
    while (at < to && isPlain(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Returns whether this is printable ASCII that can stand between double quotes as it is. */
  public static boolean isPlain(int c) {
    return c >= ' ' && c < 0x7f && c != '"' && c != '\\';
  }

  private static boolean allPlain(long word) {
    long control = word - ONES * ' ';
    long delete = word + ONES;
    return ((word | control | delete | holding(word, '"') | holding(word, '\\')) & TOPS) == 0;
  }

  /** Returns a word with a byte's top bit set if, and only if, some byte has this value. */
  private static long holding(long word, int value) {
    long zeroWhereEqual = word ^ (ONES * value);
    return (zeroWhereEqual - ONES) & ~zeroWhereEqual;
  }
}
