package dev.ccontrol.replay.fs.internal.codec;

import dev.ccontrol.replay.fs.internal.json.JsonValue;
import dev.ccontrol.replay.fs.internal.json.Utf8Sequences;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Cuts bytes into the entries of a document: lines of text, and base64 for what is not UTF-8. */
final class DataSplitter {
  /** The most bytes in one entry, so that reading one takes little memory. */
  private static final int WINDOW = 1 << 16;

  private static final int BASE64_LINE = 3 << 10;

  /**
   * One entry's data.
   *
   * @param data the bytes
   * @param binary whether they go to {@code data_b64}
   */
  record Piece(Bytes data, boolean binary) {
    JsonValue into(JsonValue entry) {
      return binary
          ? entry.put("data_b64", new JsonValue.Binary(data))
          : entry.put("dataText", new JsonValue.Text(data));
    }
  }

  private final List<Piece> pieces = new ArrayList<>();
  private final boolean bulk;

  private DataSplitter(boolean bulk) {
    this.bulk = bulk;
  }

  /**
   * Returns at least one piece.
   *
   * @param bulk whether to make few, large pieces, whose text has many lines
   */
  static List<Piece> cut(Bytes data, boolean bulk) {
    var cutter = new DataSplitter(bulk);
    for (int from = 0; from < data.length(); ) {
      int to = windowEnd(data, from);
      cutter.window(data.slice(from, to));
      from = to;
    }
    return data.isEmpty() ? List.of(new Piece(data, false)) : cutter.pieces;
  }

  /** Ends a window after a line if it can, and else between characters. */
  private static int windowEnd(Bytes data, int from) {
    if (data.length() - from <= WINDOW) {
      return data.length();
    }
    int limit = from + WINDOW;
    for (int end = limit; end > from; end--) {
      if (data.get(end - 1) == '\n') {
        return end;
      }
    }
    int end = limit;
    while (end > limit - 3 && Utf8Sequences.isContinuation(data.get(end))) {
      end--;
    }
    return end;
  }

  private void window(Bytes data) {
    var malformed = new BitSet();
    byte[] bytes = data.toArray();
    int unlikeText = 0;
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] >= ' ' || isCommonControl(bytes[i])) {
        continue;
      }
      int length = Utf8Sequences.lengthAt(data, i);
      if (length > 1) {
        i += length - 1;
        continue;
      }
      if (length == 0) {
        malformed.set(i);
      }
      // Rare control characters count too: as escapes they take four times the room.
      if (bulk && ++unlikeText > 128 && unlikeText > i / 4) {
        binary(data);
        return;
      }
    }
    int shortestText = shortestText(malformed.cardinality(), bytes.length);
    int from = 0;
    for (int start = malformed.nextSetBit(0); start >= 0; start = malformed.nextSetBit(from)) {
      int end = malformed.nextClearBit(start);
      for (int next = malformed.nextSetBit(end);
          next >= 0 && next - end < shortestText;
          next = malformed.nextSetBit(end)) {
        end = malformed.nextClearBit(next);
      }
      text(data.slice(from, start));
      binary(data.slice(start, end));
      from = end;
    }
    text(data.slice(from, bytes.length));
  }

  private static boolean isCommonControl(int b) {
    return (b >= '\b' && b <= '\r') || b == 0x1b;
  }

  /** In binary data, a few bytes that happen to be UTF-8 are not worth an entry of their own. */
  private int shortestText(int malformed, int length) {
    if (bulk && malformed > 8 && malformed > length / 256) {
      return 512;
    }
    return malformed > 8 && malformed > length / 8 ? 32 : 0;
  }

  private void text(Bytes text) {
    for (int from = 0; from < text.length(); ) {
      int lineEnd = bulk ? -1 : text.indexOf('\n', from);
      int to = lineEnd < 0 ? text.length() : lineEnd + 1;
      pieces.add(new Piece(text.slice(from, to), false));
      from = to;
    }
  }

  private void binary(Bytes data) {
    for (int from = 0; from < data.length(); from += BASE64_LINE) {
      pieces.add(new Piece(data.slice(from, Math.min(from + BASE64_LINE, data.length())), true));
    }
  }
}
