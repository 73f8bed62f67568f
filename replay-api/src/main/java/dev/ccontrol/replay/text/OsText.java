package dev.ccontrol.replay.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * Holds an argument or a variable, which may be any bytes, in a {@code String} without loss. UTF-8
 * is decoded as usual. Each other byte becomes the private-use character U+10FE00 plus its value,
 * and a real program is given that byte again.
 */
public final class OsText {
  private static final int BASE = 0x10fe00;

  private OsText() {}

  /** Returns text from which {@link #encode} makes the same bytes. */
  public static String decode(Bytes bytes) {
    String plain = bytes.text();
    if (plain.indexOf(0xfffd) < 0 && plain.indexOf(Character.highSurrogate(BASE)) < 0) {
      return plain;
    }
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = bytes.asBuffer();
    var text = new StringBuilder();
    while (in.hasRemaining()) {
      CharBuffer valid = CharBuffer.allocate(in.remaining());
      boolean malformed = decoder.reset().decode(in, valid, true).isError();
      valid.flip().codePoints().forEach(character -> append(character, text));
      if (malformed) {
        text.appendCodePoint(BASE + (in.get() & 0xff));
      }
    }
    return text.toString();
  }

  /** A character that would be taken for a byte is itself written as its four bytes. */
  private static void append(int character, StringBuilder text) {
    if (standsForByte(character)) {
      for (byte each : Character.toString(character).getBytes(UTF_8)) {
        text.appendCodePoint(BASE + (each & 0xff));
      }
    } else {
      text.appendCodePoint(character);
    }
  }

  /** Returns the bytes that a program is given for this text. */
  public static Bytes encode(String text) {
    if (text.indexOf(Character.highSurrogate(BASE)) < 0) {
      return Bytes.utf8(text);
    }
    var bytes = new ByteArrayOutputStream();
    for (int character : text.codePoints().toArray()) {
      if (standsForByte(character)) {
        bytes.write(character - BASE);
      } else {
        bytes.writeBytes(Character.toString(character).getBytes(UTF_8));
      }
    }
    return Bytes.of(bytes.toByteArray());
  }

  /** Returns whether a code point stands for the byte that is its low eight bits. */
  public static boolean standsForByte(int character) {
    return character >= BASE + 0x80 && character <= BASE + 0xff;
  }
}
