package dev.ccontrol.replay.internal.redact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.text.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipInputStream;

/** Tells what kind of binary data a file holds, and unpacks the kinds that Java can. */
final class PackedData {
  /** How bzip2, xz, zstd, lz4, compress and 7z files begin. */
  private static final List<String> OTHER_PACKERS =
      List.of(
          "BZh",
          "\u00fd7zXZ",
          "(\u00b5/\u00fd",
          "\u0004\"M\u0018",
          "\u001f\u009d",
          "7z\u00bc\u00af");

  /** How ELF, Mach-O and class files begin. */
  private static final List<String> PROGRAMS =
      List.of("\u007fELF", "\u00cf\u00fa\u00ed\u00fe", "\u00ca\u00fe\u00ba\u00be");

  private static final int MOST_BYTES = 2 * FileState.MAX_BYTES;

  private PackedData() {}

  /** Returns the data and, two levels deep and up to 64 MiB, what its gzip or zip form holds. */
  static List<Bytes> withContents(Bytes data) {
    var all = new ArrayList<>(List.of(data));
    int left = MOST_BYTES;
    for (int depth = 0, next = 0; depth < 2; depth++) {
      for (int end = all.size(); next < end; next++) {
        left -= unpack(all.get(next), left, all);
      }
    }
    return all;
  }

  private static int unpack(Bytes data, int limit, List<Bytes> into) {
    int count = 0;
    try {
      if (begins(data, List.of("\u001f\u008b"))) {
        into.add(
            Bytes.of(
                new GZIPInputStream(new ByteArrayInputStream(data.toArray())).readNBytes(limit)));
        count = into.get(into.size() - 1).length();
      } else if (begins(data, List.of("PK\u0003\u0004"))) {
        var zip = new ZipInputStream(new ByteArrayInputStream(data.toArray()), ISO_8859_1);
        while (count < limit && zip.getNextEntry() != null) {
          into.add(Bytes.of(zip.readNBytes(limit - count)));
          count += into.get(into.size() - 1).length();
        }
      }
    } catch (IOException | IllegalArgumentException ignored) {
      // The rest is damaged or encrypted, and cannot be searched.
    }
    return count;
  }

  /** Returns whether the data is compressed in a way that cannot be looked into. */
  static boolean isOpaque(Bytes data) {
    return begins(data, OTHER_PACKERS);
  }

  /**
   * Returns whether the data is compiled code. Python's begins with two bytes of version and then
   * CR LF.
   */
  static boolean isProgram(Bytes data) {
    return begins(data, PROGRAMS)
        || (data.length() > 5 && data.slice(2, 4).latin1().equals("\r\n") && data.get(5) == 0);
  }

  /**
   * Returns whether the data is a private key in DER: a sequence of a small version number and then
   * a sequence, an integer or a string (RFC 5208, 8017, 5915 and 7292).
   */
  static boolean isPrivateKey(Bytes data) {
    if (data.length() < 32 || data.get(0) != 0x30 || data.get(1) > 0x82) {
      return false;
    }
    int header = 2 + Math.max(0, data.get(1) - 0x80);
    int length = header == 4 ? (data.get(2) << 8) | data.get(3) : data.get(header - 1);
    return header + length == data.length()
        && data.slice(header, header + 4)
            .latin1()
            .matches("\u0002\u0001[\u0000\u0001\u0003][0\u0002\u0004]");
  }

  private static boolean begins(Bytes data, List<String> signatures) {
    return signatures.stream().anyMatch(signature -> data.startsWith(Bytes.ofLatin1(signature)));
  }
}
