package dev.ccontrol.replay.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * The two names that the folder of a scope's tapes can have. Stored tapes depend on both, so they
 * must never change.
 *
 * @param plain the scope's name, with {@code _} for each run of characters other than letters,
 *     digits, dots, hyphens and slashes
 * @param distinct that and a checksum of the name, for when the plain folder cannot be used
 */
public record ScopeFolder(String plain, String distinct) {
  private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{N}._-]+");
  private static final int LONGEST_PART = 80;

  /** Returns the folders of the scope with this name. */
  public static ScopeFolder of(String scope) {
    var plain = new StringJoiner("/").setEmptyValue("_");
    for (String part : scope.split("/", -1)) {
      if (!part.isEmpty()) {
        String safe = UNSAFE.matcher(part).replaceAll("_");
        plain.add(shortened(safe.startsWith(".") ? "_" + safe.substring(1) : safe));
      }
    }
    var checksum = new CRC32();
    checksum.update(scope.getBytes(UTF_8));
    return new ScopeFolder(
        plain.toString(), plain + "-" + HexFormat.of().toHexDigits((int) checksum.getValue()));
  }

  private static String shortened(String part) {
    if (part.length() <= LONGEST_PART) {
      return part;
    }
    boolean splitsCharacter = Character.isLowSurrogate(part.charAt(LONGEST_PART));
    return part.substring(0, splitsCharacter ? LONGEST_PART - 1 : LONGEST_PART);
  }

  /** Returns whether a folder is one of the two. */
  public boolean is(String folder) {
    return folder.equals(plain) || folder.equals(distinct);
  }
}
