package dev.ccontrol.replay.fs.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.spi.TapeOpening;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the headers of a large folder between runs, in the user's cache folder. It is disposable:
 * whatever goes wrong with it, the tapes are simply read again.
 */
final class HeaderCache {
  /**
   * A tape's header.
   *
   * @param header what the file said
   * @param stamp the file's stamp before it was read
   * @param opening how the tape begins, if that is of use
   */
  record Known(TapeHeader header, FileStamp stamp, @Nullable TapeOpening opening) {}

  /** Raise this when the file's layout changes, or the header or opening that a tape yields. */
  private static final int LAYOUT = 3;

  private static final Duration KEPT = Duration.ofDays(30);

  private final Path file;
  private final String key;

  private HeaderCache(Path file, String key) {
    this.file = file;
    this.key = key;
  }

  /** Returns the cache of a tapes folder, or null if the environment names no place for one. */
  static @Nullable HeaderCache of(Path realRoot, Map<String, String> environment) {
    String base = environment.getOrDefault("XDG_CACHE_HOME", "");
    if (!base.startsWith("/")) {
      String home = environment.getOrDefault("HOME", "");
      if (!home.startsWith("/")) {
        return null;
      }
      base = home + "/.cache";
    }
    String key = LAYOUT + " " + Tape.FORMAT_VERSION + " " + realRoot;
    try {
      Path file = Path.of(base, "ccontrol", "headers", TapeFiles.version(Bytes.utf8(key)));
      return new HeaderCache(file, key);
    } catch (InvalidPathException e) {
      return null;
    }
  }

  /** Returns the headers by id, in that order; none if the cache is absent or damaged. */
  Map<String, Known> load() {
    try {
      if (!Files.isRegularFile(file)) {
        return new HashMap<>();
      }
      ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(file));
      long expected = in.getLong();
      if (expected != checksum(in.array(), Long.BYTES) || !text(in).equals(key)) {
        return new HashMap<>();
      }
      int count = in.getInt();
      var headers = new LinkedHashMap<String, Known>(count * 2);
      for (int i = 0; i < count; i++) {
        Known known = entry(in);
        headers.put(known.header().id(), known);
      }
      return headers;
    } catch (IOException | BufferUnderflowException e) {
      return new HashMap<>();
    }
  }

  private static Known entry(ByteBuffer in) {
    var stamp = new FileStamp(in.getInt(), in.getLong(), in.getLong(), in.getLong(), in.getLong());
    String id = text(in);
    String version = text(in);
    String program = text(in);
    String scope = in.get() == 0 ? null : text(in);
    var args = new String[in.getInt()];
    for (int i = 0; i < args.length; i++) {
      args[i] = text(in);
    }
    TapeOpening opening =
        in.get() == 0 ? null : new TapeOpening(in.getLong(), in.getInt(), in.getInt());
    return new Known(
        new TapeHeader(id, version, program, List.of(args), scope, null), stamp, opening);
  }

  private static String text(ByteBuffer in) {
    int length = in.getInt();
    int from = in.position();
    in.position(from + length);
    return new String(in.array(), in.arrayOffset() + from, length, UTF_8);
  }

  void save(Collection<Known> headers) {
    try {
      byte[] content = encode(headers);
      Path folder = requireNonNull(file.getParent());
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      Path temporary = Files.createTempFile(folder, null, null); // Mode 0600.
      try {
        try (var out = new DataOutputStream(Files.newOutputStream(temporary))) {
          out.writeLong(checksum(content, 0));
          out.write(content);
        }
        Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(temporary);
      }
      removeOld(folder);
    } catch (IOException e) {
      // The next run reads the tapes themselves.
    }
  }

  void delete() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      // Its entries no longer match any file's stamp.
    }
  }

  private byte[] encode(Collection<Known> headers) throws IOException {
    var bytes = new ByteArrayOutputStream();
    var out = new DataOutputStream(bytes);
    write(out, key);
    out.writeInt(headers.size());
    for (Known known :
        headers.stream().sorted(Comparator.comparing(each -> each.header().id())).toList()) {
      FileStamp stamp = known.stamp();
      TapeHeader header = known.header();
      out.writeInt(stamp.mode());
      out.writeLong(stamp.size());
      out.writeLong(stamp.inode());
      out.writeLong(stamp.modified());
      out.writeLong(stamp.changed());
      write(out, header.id());
      write(out, header.version());
      write(out, requireNonNull(header.program()));
      out.writeBoolean(header.scope() != null);
      if (header.scope() != null) {
        write(out, header.scope());
      }
      out.writeInt(header.args().size());
      for (String arg : header.args()) {
        write(out, arg);
      }
      TapeOpening opening = known.opening();
      out.writeBoolean(opening != null);
      if (opening != null) {
        out.writeLong(opening.start());
        out.writeInt(opening.keyLength());
        out.writeInt(opening.keyHash());
      }
    }
    return bytes.toByteArray();
  }

  private static void write(DataOutputStream out, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static long checksum(byte[] bytes, int from) {
    var crc = new CRC32();
    crc.update(bytes, from, bytes.length - from);
    return crc.getValue();
  }

  /** Deletes old caches, most of which belong to temporary folders that no longer exist. */
  private static void removeOld(Path folder) throws IOException {
    Instant limit = Instant.now().minus(KEPT);
    try (DirectoryStream<Path> caches = Files.newDirectoryStream(folder)) {
      for (Path cache : caches) {
        if (Files.getLastModifiedTime(cache).toInstant().isBefore(limit)) {
          Files.deleteIfExists(cache);
        }
      }
    }
  }
}
