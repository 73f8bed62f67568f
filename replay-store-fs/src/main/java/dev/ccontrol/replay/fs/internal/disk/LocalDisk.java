package dev.ccontrol.replay.fs.internal.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** This machine's file system. */
public final class LocalDisk implements Disk {
  /** Creates the adapter, which has no state. */
  public LocalDisk() {}

  @Override
  public long now() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
  }

  @Override
  public @Nullable Status status(Path path) {
    try {
      Map<String, Object> stat =
          Files.readAttributes(path, "unix:mode,size,ctime,ino,nlink", NOFOLLOW_LINKS);
      int mode = (Integer) requireNonNull(stat.get("mode"));
      Kind kind =
          switch (mode & 0170000) {
            case 0100000 -> Kind.FILE;
            case 0040000 -> Kind.FOLDER;
            case 0120000 -> Kind.LINK;
            default -> Kind.OTHER;
          };
      return new Status(
          kind,
          mode & 0777,
          (Long) requireNonNull(stat.get("size")),
          ((FileTime) requireNonNull(stat.get("ctime"))).to(TimeUnit.NANOSECONDS),
          (Long) requireNonNull(stat.get("ino")),
          (Integer) requireNonNull(stat.get("nlink")));
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  public boolean leadsToFile(Path path) {
    return Files.isRegularFile(path);
  }

  @Override
  public List<Path> list(Path folder) {
    // This is one native call, and makes no path that nobody asks for. It decodes the names,
    // though.
    String[] names = isDecoded(folder.toString()) ? folder.toFile().list() : null;
    if (names == null || !isDecoded(String.join("", names))) {
      return listExactly(folder);
    }
    return new AbstractList<>() {
      @Override
      public Path get(int index) {
        return folder.resolve(names[index]);
      }

      @Override
      public int size() {
        return names.length;
      }
    };
  }

  /** Java puts one of these two characters in place of the bytes that it cannot decode. */
  private static boolean isDecoded(String name) {
    return name.indexOf(0xfffd) < 0 && name.indexOf('?') < 0;
  }

  private static List<Path> listExactly(Path folder) {
    var paths = new ArrayList<Path>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      entries.forEach(paths::add);
      return paths;
    } catch (IOException | DirectoryIteratorException e) {
      return List.of();
    }
  }

  @Override
  public @Nullable Bytes read(Path file) {
    try (SeekableByteChannel channel = Files.newByteChannel(file, NOFOLLOW_LINKS)) {
      long size = channel.size();
      if (size > FileState.MAX_BYTES) {
        return null;
      }
      ByteBuffer buffer = ByteBuffer.allocate((int) size);
      for (int count = 0; count >= 0 && buffer.hasRemaining(); ) {
        count = channel.read(buffer);
      }
      return Bytes.of(buffer.array()).slice(0, buffer.position());
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  public byte @Nullable [] sha256(Path file) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      return digest.digest();
    } catch (IOException | NoSuchAlgorithmException e) {
      return null;
    }
  }

  @Override
  public @Nullable String linkTarget(Path link) {
    try {
      return Files.readSymbolicLink(link).toString();
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  public List<OpenFile> openFiles(Predicate<Path> wanted) {
    return Files.isDirectory(OpenFiles.PROC.resolve("self/fd"))
        ? OpenFiles.fromProc(wanted)
        : OpenFiles.fromLsof(wanted);
  }

  @Override
  public void write(SortedMap<Path, FileState> states, Set<Path> inPlace) {
    try (var writes = new StagedWrites(this, inPlace)) {
      writes.apply(states);
    } catch (IOException e) {
      throw FileErrors.cannot("write the files of a replayed or stubbed call", e);
    }
  }

  @Override
  public void touch(Path file) {
    file.toFile().setLastModified(System.currentTimeMillis());
  }
}
