package dev.ccontrol.replay.fs.internal.host;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes one folder hold the same as another, and copies only what differs. */
record FolderMirror(Path original, Path copy, Predicate<Path> wanted) {
  void run() throws IOException {
    mirrorFolder(original, copy);
  }

  private void mirrorFolder(Path from, Path to) throws IOException {
    var extra = new HashSet<>(open(to));
    for (Path path : Files.isReadable(from) ? list(from) : List.<Path>of()) {
      Path target = to.resolve(path.getFileName());
      try {
        if (wanted.test(path) && mirror(path, target, extra.contains(target))) {
          extra.remove(target);
        }
      } catch (NoSuchFileException | AccessDeniedException e) {
        // It has been removed meanwhile, or the program could not read it either.
      }
    }
    for (Path path : extra) {
      delete(path);
    }
    Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
  }

  /** Returns false for a socket, a FIFO or a device, which is not copied. */
  private boolean mirror(Path from, Path to, boolean exists) throws IOException {
    PosixFileAttributes source = attributes(from);
    PosixFileAttributes old = exists ? attributes(to) : null;
    if (source.isOther()) {
      return false;
    }
    if (old == null || !isSame(source, old)) {
      delete(to);
      if (source.isDirectory()) {
        Files.createDirectory(to);
      } else if (source.isSymbolicLink()) {
        Files.createSymbolicLink(to, targetInCopy(from));
      } else {
        Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    if (source.isDirectory()) {
      mirrorFolder(from, to);
    }
    return true;
  }

  private static boolean isSame(PosixFileAttributes source, PosixFileAttributes old) {
    return source.isDirectory()
        ? old.isDirectory()
        : source.isRegularFile()
            && old.isRegularFile()
            && source.size() == old.size()
            && source.lastModifiedTime().toMillis() == old.lastModifiedTime().toMillis()
            && source.permissions().equals(old.permissions());
  }

  private Path targetInCopy(Path link) throws IOException {
    Path written = Files.readSymbolicLink(link);
    Path target = link.resolveSibling(written).normalize();
    if (!target.startsWith(original)) {
      return target;
    }
    return written.isAbsolute() ? copy.resolve(original.relativize(target)) : written;
  }

  /** Removes whatever is at a path, following no links. */
  static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
      for (Path inside : open(path)) {
        delete(inside);
      }
    }
    Files.deleteIfExists(path);
  }

  /** Lists a folder of the copy, and lets us write in it. */
  private static List<Path> open(Path folder) throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    return list(folder);
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }

  private static PosixFileAttributes attributes(Path path) throws IOException {
    return Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS);
  }
}
