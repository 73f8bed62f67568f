package dev.ccontrol.replay.jdbc.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The columns beside a tape's document.
 *
 * @param id the tape's id
 * @param version the document's SHA-256
 * @param program the program's file name, or null if the document did not load
 * @param args each argument URL-encoded and followed by a space; null if the header must be read
 *     from the document, which is damaged or filtered
 * @param scope the tape's scope, unless {@code args} is null
 */
record TapeRow(
    String id,
    String version,
    @Nullable String program,
    @Nullable String args,
    @Nullable String scope) {
  static TapeRow of(String id, byte[] document, @Nullable TapeMeta meta, boolean filtered) {
    String version = HexFormat.of().formatHex(Bytes.of(document).sha256());
    if (meta == null || filtered) {
      return new TapeRow(id, version, meta == null ? null : meta.programName(), null, null);
    }
    String args =
        meta.args().stream()
            .map(arg -> URLEncoder.encode(arg, UTF_8) + " ")
            .collect(Collectors.joining());
    return new TapeRow(id, version, meta.programName(), args, meta.scope());
  }

  /** Returns the header, if the columns hold it. */
  Optional<TapeHeader> header() {
    if (args == null) {
      return Optional.empty();
    }
    String[] encoded = args.split(" ", -1);
    List<String> decoded =
        Arrays.stream(encoded, 0, encoded.length - 1)
            .map(arg -> URLDecoder.decode(arg, UTF_8))
            .toList();
    return Optional.of(new TapeHeader(id, version, program, decoded, scope, null));
  }
}
