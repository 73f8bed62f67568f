package dev.ccontrol.replay.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable run of bytes, compared by content. Slices share their parent's memory. */
public final class Bytes {
  /** No bytes. */
  public static final Bytes EMPTY = new Bytes(new byte[0], 0, 0);

  private final byte[] array;
  private final int offset;
  private final int length;

  private Bytes(byte[] array, int offset, int length) {
    this.array = array;
    this.offset = offset;
    this.length = length;
  }

  private static Bytes owning(byte[] array) {
    return new Bytes(array, 0, array.length);
  }

  /** Copies an array. */
  public static Bytes of(byte[] bytes) {
    return owning(bytes.clone());
  }

  /** Copies {@code bytes[from, to)}. */
  public static Bytes of(byte[] bytes, int from, int to) {
    Objects.checkFromToIndex(from, to, bytes.length);
    return owning(Arrays.copyOfRange(bytes, from, to));
  }

  /** Encodes text as UTF-8. */
  public static Bytes utf8(String text) {
    return owning(text.getBytes(UTF_8));
  }

  /** The inverse of {@link #latin1()}. */
  public static Bytes ofLatin1(String oneCharPerByte) {
    return owning(oneCharPerByte.getBytes(ISO_8859_1));
  }

  /** Joins runs in order. */
  public static Bytes join(List<Bytes> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    int total = 0;
    for (Bytes part : parts) {
      total = Math.addExact(total, part.length);
    }
    byte[] joined = new byte[total];
    int at = 0;
    for (Bytes part : parts) {
      part.copyInto(joined, at);
      at += part.length;
    }
    return owning(joined);
  }

  /** Returns the number of bytes. */
  public int length() {
    return length;
  }

  /** Returns whether there are no bytes. */
  public boolean isEmpty() {
    return length == 0;
  }

  /** Returns the byte at an index, from 0 to 255. */
  public int get(int index) {
    return array[offset + Objects.checkIndex(index, length)] & 0xff;
  }

  /** Returns the bytes in {@code [from, to)}. */
  public Bytes slice(int from, int to) {
    Objects.checkFromToIndex(from, to, length);
    return to - from == length ? this : new Bytes(array, offset + from, to - from);
  }

  /** Returns these bytes followed by others. */
  public Bytes concat(Bytes more) {
    return more.isEmpty() ? this : isEmpty() ? more : join(List.of(this, more));
  }

  /** Returns how many leading bytes the two runs share. */
  public int commonPrefix(Bytes other) {
    int mismatch =
        Arrays.mismatch(
            array, offset, offset + length, other.array, other.offset, other.offset + other.length);
    return mismatch < 0 ? length : mismatch;
  }

  /** Returns whether these bytes begin with others. */
  public boolean startsWith(Bytes prefix) {
    return prefix.length <= length && commonPrefix(prefix) == prefix.length;
  }

  /** Returns the index of the first {@code value} at or after {@code from}, or -1. */
  public int indexOf(int value, int from) {
    for (int i = Math.max(from, 0); i < length; i++) {
      if (array[offset + i] == (byte) value) {
        return i;
      }
    }
    return -1;
  }

  /** Returns whether the bytes are well-formed UTF-8. */
  public boolean isUtf8() {
    return equals(utf8(text()));
  }

  /** Returns whether the bytes are UTF-8 without a NUL, as those of a text file are. */
  public boolean isText() {
    return indexOf(0, 0) < 0 && isUtf8();
  }

  /** Decodes as UTF-8, with U+FFFD for malformed bytes. */
  public String text() {
    return new String(array, offset, length, UTF_8);
  }

  /** Returns one char per byte, so that string searches and edits keep binary data intact. */
  public String latin1() {
    return new String(array, offset, length, ISO_8859_1);
  }

  /** Returns a copy of the bytes. */
  public byte[] toArray() {
    return Arrays.copyOfRange(array, offset, offset + length);
  }

  /** Copies the bytes into {@code target}, starting at index {@code at}. */
  public void copyInto(byte[] target, int at) {
    System.arraycopy(array, offset, target, at, length);
  }

  /** Returns the SHA-256 digest. */
  public byte[] sha256() {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(array, offset, length);
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  /** Returns a read-only view. */
  public ByteBuffer asBuffer() {
    return ByteBuffer.wrap(array, offset, length).slice().asReadOnlyBuffer();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes that && length == that.length && commonPrefix(that) == length;
  }

  @Override
  public int hashCode() {
    int hash = 1;
    for (int i = 0; i < length; i++) {
      hash = 31 * hash + array[offset + i];
    }
    return hash;
  }

  /** Returns the text in quotes, with control characters visible. */
  @Override
  public String toString() {
    return TerminalText.quote(text());
  }
}
