package dev.ccontrol.replay.internal.playback.input;

import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Every byte that a call has sent. */
final class InputLog {
  /** The log is kept in blocks, so that growing never needs a second copy of a large input. */
  private static final int BLOCK = 1 << 16;

  private final List<Bytes> fullBlocks = new ArrayList<>();
  private byte[] lastBlock = new byte[128];
  private int length;

  int length() {
    return length;
  }

  void add(int value) {
    makeRoom(1);
    lastBlock[length++ - lastBlockStart()] = (byte) value;
  }

  void add(Bytes more) {
    for (int from = 0; from < more.length(); ) {
      int count = makeRoom(more.length() - from);
      more.slice(from, from + count).copyInto(lastBlock, length - lastBlockStart());
      length += count;
      from += count;
    }
  }

  Bytes from(int offset) {
    int start = lastBlockStart();
    Bytes tail = Bytes.of(lastBlock, Math.max(0, offset - start), length - start);
    if (offset >= start) {
      return tail;
    }
    var parts = new ArrayList<>(fullBlocks.subList(offset / BLOCK, fullBlocks.size()));
    parts.set(0, parts.get(0).slice(offset % BLOCK, BLOCK));
    parts.add(tail);
    return Bytes.join(parts);
  }

  boolean endsWith(Bytes end) {
    int same = 0;
    while (same < Math.min(length, end.length())
        && get(length - 1 - same) == end.get(end.length() - 1 - same)) {
      same++;
    }
    return same == end.length();
  }

  private int get(int index) {
    int start = lastBlockStart();
    return index >= start
        ? lastBlock[index - start] & 0xff
        : fullBlocks.get(index / BLOCK).get(index % BLOCK);
  }

  String text(int from, int to) {
    return from(from).slice(0, to - from).text();
  }

  private int lastBlockStart() {
    return fullBlocks.size() * BLOCK;
  }

  /** Makes room in the last block, and returns for how many of the bytes that are wanted. */
  private int makeRoom(int wanted) {
    if (length - lastBlockStart() == BLOCK) {
      fullBlocks.add(Bytes.of(lastBlock));
    }
    int used = length - lastBlockStart();
    int count = Math.min(wanted, BLOCK - used);
    if (used + count > lastBlock.length) {
      lastBlock = Arrays.copyOf(lastBlock, Math.min(BLOCK, 2 * (used + count)));
    }
    return count;
  }
}
