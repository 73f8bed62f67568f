package dev.ccontrol.replay.fs.internal.store;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.json.Json5Reader;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.text.Bytes;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads tape files, and tells their versions apart by content. */
final class TapeFiles {
  private static final int BLOCK = 1 << 16;

  private TapeFiles() {}

  /**
   * Returns a file's bytes.
   *
   * @throws ReplayException {@code E_TAPE_INVALID} if it is too large
   */
  static Bytes read(String id, Path file) throws IOException {
    long size = Files.size(file);
    if (size > Json5Reader.MAX_BYTES) {
      throw new ReplayException(ErrorCode.E_TAPE_INVALID, id + ": " + Json5Reader.TOO_LARGE);
    }
    try (InputStream in = open(file)) {
      // After one large read the JDK would keep a native buffer of the file's size.
      var blocks = new ArrayList<Bytes>();
      byte[] block = new byte[(int) Math.min(Math.max(size + 1, 512), BLOCK)];
      for (int count; (count = in.readNBytes(block, 0, block.length)) > 0; ) {
        blocks.add(Bytes.of(block, 0, count));
      }
      return Bytes.join(blocks);
    } catch (OutOfMemoryError e) {
      throw new ReplayException(ErrorCode.E_TAPE_INVALID, id + ": " + FileErrors.NO_MEMORY);
    }
  }

  /** Prefers a plain stream, since channels take a new JVM longer to load than a tape does. */
  private static InputStream open(Path file) throws IOException {
    try {
      if (file.toFile().toPath().equals(file)) {
        return new FileInputStream(file.toFile());
      }
    } catch (FileNotFoundException | InvalidPathException | UnsupportedOperationException e) {
      // The other way takes any name, and says what is wrong by the type of its exception.
    }
    return Files.newInputStream(file);
  }

  static String version(Bytes document) {
    var version = new Version();
    version.update(document.asBuffer());
    return version.text();
  }

  static long checksum(Bytes document) {
    var version = new Version();
    version.update(document.asBuffer());
    return version.checksum();
  }

  /** Returns the version of a file as it is now, or null if there is none. */
  static @Nullable String version(Path file) throws IOException {
    try (InputStream in = open(file)) {
      var version = new Version();
      byte[] block = new byte[BLOCK / 8];
      for (int count; (count = in.read(block)) > 0; ) {
        version.update(ByteBuffer.wrap(block, 0, count));
      }
      return version.text();
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /** The length and 64 bits of checksum. Loading a real digest takes longer than a tape does. */
  private static final class Version {
    private final CRC32 first = new CRC32();
    private final CRC32C second = new CRC32C();
    private long length;

    void update(ByteBuffer block) {
      length += block.remaining();
      first.update(block.duplicate());
      second.update(block);
    }

    long checksum() {
      return (first.getValue() << 32) | second.getValue();
    }

    String text() {
      return Long.toHexString(checksum()) + "-" + length;
    }
  }
}
