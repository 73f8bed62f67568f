package dev.ccontrol.replay.fs.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.OsText;
import java.io.IOException;
import java.io.OutputStream;

/** Buffers a document's bytes, and quotes strings so that invisible characters show as escapes. */
final class Json5Output {
  /** Room for the longest spelling of one character, and a line continuation. */
  private static final int SLACK = 16;

  private static final int LONG_TEXT = 2048;

  /** {@link #isPlain} for each byte, since a lookup is quicker when saving long output. */
  private static final boolean[] PLAIN = new boolean[256];

  static {
    for (int b = 0; b < PLAIN.length; b++) {
      PLAIN[b] = isPlain(b);
    }
  }

  private final OutputStream out;
  private final byte[] buffer = new byte[1 << 16];
  private int used;
  private long written;

  Json5Output(OutputStream out) {
    this.out = out;
  }

  /** Writes text as it is. */
  void write(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    for (int from = 0; from < bytes.length; ) {
      makeRoom();
      int count = Math.min(bytes.length - from, buffer.length - used);
      System.arraycopy(bytes, from, buffer, used, count);
      used += count;
      from += count;
    }
  }

  void quote(String text) throws IOException {
    write("\"");
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      i += Character.charCount(codePoint);
      makeRoom();
      if (isPlain(codePoint)) {
        put(codePoint);
      } else if (codePoint < 0x80 || isInvisible(codePoint)) {
        escape(codePoint);
      } else {
        write(Character.toString(codePoint));
      }
    }
    write("\"");
  }

  /** Quotes well-formed UTF-8. Several lines each get a line of the file, by line continuations. */
  void quote(Bytes text) throws IOException {
    boolean continued = hasSeveralLines(text) && !hasTinyLines(text);
    write(continued ? "\"\\\n" : "\"");
    byte[] bytes = text.toArray();
    for (int i = 0; i < bytes.length; ) {
      makeRoom();
      int b = bytes[i];
      if (isPlain(b)) {
        int limit = Math.min(bytes.length, i + buffer.length - used);
        int end = i + 1;
        while (end < limit && PLAIN[bytes[end] & 0xff]) {
          end++;
        }
        System.arraycopy(bytes, i, buffer, used, end - i);
        used += end - i;
        i = end;
      } else if (b >= 0) {
        escape(b);
        if (++i < bytes.length && b == '\n' && continued) {
          put('\\');
          put('\n');
        }
      } else {
        int length = Utf8Sequences.lengthAt(text, i);
        int codePoint = Utf8Sequences.codePointAt(text, i, length);
        if (isInvisible(codePoint)) {
          escape(codePoint);
        } else {
          System.arraycopy(bytes, i, buffer, used, length);
          used += length;
        }
        i += length;
      }
    }
    write("\"");
  }

  /** Returns whether this is printable ASCII that needs no escape. */
  private static boolean isPlain(int c) {
    return c >= ' ' && c < 0x7f && c != '"' && c != '\\';
  }

  private static boolean hasSeveralLines(Bytes text) {
    int lineEnd = text.indexOf('\n', 0);
    return lineEnd >= 0 && lineEnd < text.length() - 1;
  }

  /** Line continuations would double the size of a long text such as the output of {@code yes}. */
  private static boolean hasTinyLines(Bytes text) {
    if (text.length() < LONG_TEXT) {
      return false;
    }
    int lines = 0;
    for (int i = 0; i < LONG_TEXT; i++) {
      lines += text.get(i) == '\n' ? 1 : 0;
    }
    return lines > LONG_TEXT / 6;
  }

  private static boolean isInvisible(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.SPACE_SEPARATOR,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      // Default-ignorable code points of other categories: joiners, fillers, variation selectors.
      default ->
          c == 0x034f
              || c == 0x115f
              || c == 0x1160
              || c == 0x3164
              || c == 0xffa0
              || (c >= 0x180b && c <= 0x180f)
              || (c >= 0xfe00 && c <= 0xfe0f)
              || (c >= 0xe0000 && c <= 0xe0fff)
              || OsText.standsForByte(c);
    };
  }

  private void escape(int codePoint) {
    if (codePoint > 0xffff) {
      escape(Character.highSurrogate(codePoint));
      escape(Character.lowSurrogate(codePoint));
      return;
    }
    put('\\');
    switch (codePoint) {
      case '\n' -> put('n');
      case '\r' -> put('r');
      case '\t' -> put('t');
      case '\b' -> put('b');
      case '"', '\\' -> put(codePoint);
      default -> {
        put(codePoint < 0x80 ? 'x' : 'u');
        for (int shift = codePoint < 0x80 ? 4 : 12; shift >= 0; shift -= 4) {
          put(Character.forDigit((codePoint >> shift) & 0xf, 16));
        }
      }
    }
  }

  private void put(int b) {
    buffer[used++] = (byte) b;
  }

  private void makeRoom() throws IOException {
    if (used > buffer.length - SLACK) {
      flush();
    }
  }

  void flush() throws IOException {
    written += used;
    if (written > Json5Reader.MAX_BYTES) {
      throw new IllegalArgumentException(Json5Reader.TOO_LARGE);
    }
    out.write(buffer, 0, used);
    used = 0;
  }
}
