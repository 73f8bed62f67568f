package dev.ccontrol.replay.fs.internal.artifact;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A folder's list of its files, which shows accidents and tells our files from other people's. */
final class Checksums {
  private Checksums() {}

  /** Returns the 64-bit FNV-1a hash in hexadecimal. */
  static String of(byte[] content) {
    long hash = 0xcbf29ce484222325L;
    for (byte each : content) {
      hash = (hash ^ (each & 0xff)) * 0x100000001b3L;
    }
    return HexFormat.of().toHexDigits(hash);
  }

  static Optional<Map<String, String>> listedIn(Path folder) {
    Path file = folder.resolve(Layout.CHECKSUMS);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    var listed = new TreeMap<String, String>();
    for (Map.Entry<String, JsonNode> entry : Documents.json(file).properties()) {
      if (entry.getKey().startsWith("/")
          || entry.getKey().contains("..")
          || entry.getKey().contains("\0")) {
        throw Documents.damaged(
            file,
            "it lists " + TerminalText.quote(entry.getKey()) + ", which is not in the folder");
      }
      listed.put(entry.getKey(), entry.getValue().asText());
    }
    if (!listed.containsKey(Layout.RUN)) {
      throw Documents.damaged(file, "it does not list " + Layout.RUN);
    }
    return Optional.of(listed);
  }
}
