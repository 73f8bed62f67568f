package dev.ccontrol.replay.internal.picture;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.zip.Adler32;

/**
 * Makes a zlib stream (RFC 1950) of one block with the fixed codes of RFC 1951, section 3.2.6.
 *
 * <p>{@link java.util.zip.Deflater} calls the system's zlib, whose output differs between systems.
 * This class gives the same bytes everywhere.
 */
final class PortableDeflater {
  private static final int WINDOW = 32_768;
  private static final int MIN_MATCH = 3;
  private static final int MAX_MATCH = 258;
  private static final int END_OF_BLOCK = 256;
  private static final int HASH_BITS = 15;
  private static final int MAX_CANDIDATES = 48;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final Adler32 checksum = new Adler32();

  /** For each hash, the latest position with it; and for each position, the one before that. */
  private final int[] latest = new int[1 << HASH_BITS];

  private final int[] earlier = new int[WINDOW];
  private int pendingBits;
  private int pendingCount;

  PortableDeflater() {
    writeBits(0x0178, 16); // The zlib header: deflate, with a 32 KB window.
    writeBits(0b011, 3); // The block is the last, and has fixed codes.
  }

  /** Compresses more data. Repeats are looked for only within it. */
  void add(byte[] data) {
    checksum.update(data);
    Arrays.fill(latest, -1);
    for (int at = 0; at < data.length; ) {
      int end = at + writeNext(data, at);
      // Indexing all of a long repeat, which is mostly background, would only take time.
      for (at = Math.max(at, end - 32); at < end; at++) {
        if (at + MIN_MATCH <= data.length) {
          int hash = hash(data, at);
          earlier[at % WINDOW] = latest[hash];
          latest[hash] = at;
        }
      }
    }
  }

  byte[] finish() {
    writeSymbol(END_OF_BLOCK);
    writeBits(0, -pendingCount & 7);
    for (int shift = 24; shift >= 0; shift -= 8) {
      out.write((int) (checksum.getValue() >> shift));
    }
    return out.toByteArray();
  }

  /** Writes the longest repeat found for this position, or one byte, and returns its length. */
  private int writeNext(byte[] data, int at) {
    int limit = Math.min(MAX_MATCH, data.length - at);
    int length = 0;
    int distance = 0;
    int from = limit < MIN_MATCH ? -1 : latest[hash(data, at)];
    for (int tries = 0;
        tries < MAX_CANDIDATES && from >= 0 && at - from < WINDOW && length < limit;
        tries++) {
      int differs = Arrays.mismatch(data, from, from + limit, data, at, at + limit);
      int common = differs < 0 ? limit : differs;
      if (common > length) {
        length = common;
        distance = at - from;
      }
      from = earlier[from % WINDOW];
    }
    if (length < MIN_MATCH) {
      writeSymbol(data[at] & 0xff);
      return 1;
    }
    writeRepeat(length, distance);
    return length;
  }

  private static int hash(byte[] data, int at) {
    int three = (data[at] << 16) + (data[at + 1] << 8) + data[at + 2];
    return (three * 0x9e3779b1) >>> (32 - HASH_BITS);
  }

  /**
   * The tables of section 3.2.5 have four lengths, and two distances, for each count of extra bits.
   */
  private void writeRepeat(int length, int distance) {
    int value = length - MIN_MATCH;
    if (length == MAX_MATCH) {
      writeSymbol(285);
    } else {
      int extra = Math.max(0, bitLength(value) - 3);
      writeSymbol(257 + 4 * extra + (value >> extra));
      writeBits(value, extra);
    }
    value = distance - 1;
    int extra = Math.max(0, bitLength(value) - 2);
    writeCode(2 * extra + (value >> extra), 5);
    writeBits(value, extra);
  }

  private static int bitLength(int value) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(value);
  }

  private void writeSymbol(int symbol) {
    if (symbol < 144) {
      writeCode(0x30 + symbol, 8);
    } else if (symbol < 256) {
      writeCode(0x190 + symbol - 144, 9);
    } else if (symbol < 280) {
      writeCode(symbol - 256, 7);
    } else {
      writeCode(0xc0 + symbol - 280, 8);
    }
  }

  /** A Huffman code goes high bit first, unlike all else. */
  private void writeCode(int code, int count) {
    writeBits(Integer.reverse(code) >>> (Integer.SIZE - count), count);
  }

  private void writeBits(int value, int count) {
    pendingBits |= (value & ((1 << count) - 1)) << pendingCount;
    for (pendingCount += count; pendingCount >= 8; pendingCount -= 8) {
      out.write(pendingBits);
      pendingBits >>>= 8;
    }
  }
}
