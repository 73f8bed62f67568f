package dev.ccontrol.replay.session;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.text.Bytes;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Decoded output, and where each character lies in the raw output.
 *
 * <p>That map is kept as runs of characters that took one byte each, but for a run's last, which
 * may take any number. Raw offsets wrap around; only their differences mean anything.
 */
final class PlainText {
  private char[] chars = new char[256];
  private int length;
  private int[] runStart = new int[16];
  private int[] runRawStart = new int[16];
  private int[] runRawEnd = new int[16];
  private int runs;
  private boolean runOpen;
  private int rawEnd;
  private BitSet stderr = new BitSet();
  private int lineStart;
  private long lineNumber;
  private boolean lineStyled;

  int length() {
    return length;
  }

  char charAt(int index) {
    return chars[index];
  }

  /** Returns where the terminal's current line begins. After a removed echo, no LF precedes it. */
  int lineStart() {
    return lineStart;
  }

  long lineNumber() {
    return lineNumber;
  }

  /**
   * Returns whether the current line shows a line editor's hand: an escape sequence, or CR CR LF.
   */
  boolean lineStyled() {
    return lineStyled;
  }

  void markStyled() {
    lineStyled = true;
  }

  void beginLine() {
    lineStart = length;
    lineNumber++;
    lineStyled = false;
  }

  void append(char c, Channel channel, int rawFrom, int rawTo) {
    reserve(1);
    // A character that the other channel interrupted is placed where it ends.
    int from = length > 0 && rawFrom - rawEnd < 0 ? rawEnd : rawFrom;
    int to = rawTo - from < 0 ? from : rawTo;
    map(channel, from, to, 1);
    runOpen = to - from == 1;
    chars[length++] = c;
  }

  void appendAscii(Bytes data, int from, int to, Channel channel, int rawFrom) {
    reserve(to - from);
    map(channel, rawFrom, rawFrom + to - from, to - from);
    runOpen = true;
    for (int i = from; i < to; i++) {
      chars[length++] = (char) data.get(i);
    }
  }

  private void reserve(int count) {
    if (length + count > chars.length) {
      chars = Arrays.copyOf(chars, length + count + length / 2);
    }
  }

  private void map(Channel channel, int rawFrom, int rawTo, int count) {
    if (!runOpen || rawFrom != rawEnd) {
      if (runs == runStart.length) {
        int capacity = runs + runs / 2;
        runStart = Arrays.copyOf(runStart, capacity);
        runRawStart = Arrays.copyOf(runRawStart, capacity);
        runRawEnd = Arrays.copyOf(runRawEnd, capacity);
      }
      runStart[runs] = length;
      runRawStart[runs++] = rawFrom;
    }
    runRawEnd[runs - 1] = rawTo;
    rawEnd = rawTo;
    if (channel == Channel.STDERR) {
      stderr.set(length, length + count);
    }
  }

  /** Returns the raw offset of a character's first byte. */
  int rawStart(int index) {
    int run = runOf(index);
    return runRawStart[run] + index - runStart[run];
  }

  /** Returns the raw offset just past a character's last byte. */
  int rawEnd(int index) {
    int run = runOf(index);
    int next = run + 1 < runs ? runStart[run + 1] : length;
    return index + 1 == next ? runRawEnd[run] : runRawStart[run] + index + 1 - runStart[run];
  }

  private int runOf(int index) {
    int found = Arrays.binarySearch(runStart, 0, runs, index);
    return found >= 0 ? found : -found - 2;
  }

  void truncate(int newLength) {
    if (newLength == length) {
      return;
    }
    if (newLength == 0) {
      runs = 0;
    } else {
      rawEnd = rawEnd(newLength - 1);
      runs = runOf(newLength - 1) + 1;
      runRawEnd[runs - 1] = rawEnd;
    }
    stderr.clear(newLength, length);
    length = newLength;
    runOpen = false;
  }

  /** Forgets the first characters, but not all; the others move down by that many. */
  void dropFirst(int count) {
    int first = runOf(count);
    runRawStart[first] = rawStart(count);
    runStart[first] = count;
    runs -= first;
    for (int i = 0; i < runs; i++) {
      runStart[i] = runStart[first + i] - count;
      runRawStart[i] = runRawStart[first + i];
      runRawEnd[i] = runRawEnd[first + i];
    }
    stderr = stderr.get(count, length);
    length -= count;
    System.arraycopy(chars, count, chars, 0, length);
    if (lineStart < count) {
      lineNumber++;
    }
    lineStart = Math.max(0, lineStart - count);
  }

  String substring(int from, int to) {
    return new String(chars, from, to - from);
  }

  @Nullable BitSet stderrIn(int from, int to) {
    return stderr.isEmpty() ? null : stderr.get(from, to);
  }

  /** Returns the first place in {@code [from, to)} that holds the whole literal, or -1. */
  int indexOf(String literal, int from, int to) {
    if (literal.isEmpty()) {
      return from;
    }
    char first = literal.charAt(0);
    for (int i = from; i <= to - literal.length(); i++) {
      if (chars[i] == first && holds(literal, i)) {
        return i;
      }
    }
    return -1;
  }

  boolean holds(String literal, int at) {
    for (int i = literal.length() - 1; i >= 0; i--) {
      if (chars[at + i] != literal.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Returns a view that is good until the text next changes. */
  CharSequence view(int from, int to) {
    return new View(chars, from, to - from);
  }

  private static final class View implements CharSequence {
    private final char[] chars;
    private final int offset;
    private final int length;

    View(char[] chars, int offset, int length) {
      this.chars = chars;
      this.offset = offset;
      this.length = length;
    }

    @Override
    public int length() {
      return length;
    }

    @Override
    public char charAt(int index) {
      return chars[offset + index];
    }

    @Override
    public CharSequence subSequence(int from, int to) {
      return new View(chars, offset + from, to - from);
    }

    @Override
    public String toString() {
      return new String(chars, offset, length);
    }
  }
}
