package dev.ccontrol.replay.pty.internal.posix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.text.OsText;
import java.net.URLDecoder;
import java.nio.file.Path;

/**
 * Strings as the kernel sees them. A <em>raw</em> string holds one byte in each char, so neither
 * the JVM's locale nor bytes that are not UTF-8 can damage it.
 */
public final class CString {
  private CString() {}

  /** Returns the bytes that {@link OsText} gives a text, as a raw string. */
  public static String raw(String text) {
    return OsText.encode(text).latin1();
  }

  /** Returns an absolute path as a raw string. Its URI keeps the bytes that its text may lose. */
  public static String raw(Path path) {
    String name = URLDecoder.decode(path.toUri().getRawPath().replace("+", "%2B"), ISO_8859_1);
    return name.length() > 1 && name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
  }

  /** Returns a raw string as text, for a message. */
  public static String text(String raw) {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }

  /** Returns a raw string's bytes and a closing NUL. */
  public static byte[] terminated(String raw) {
    return (raw + '\0').getBytes(ISO_8859_1);
  }

  /** Returns the raw string that ends at a buffer's first NUL. */
  public static String read(byte[] buffer) {
    String all = new String(buffer, ISO_8859_1);
    return all.substring(0, all.indexOf(0));
  }
}
