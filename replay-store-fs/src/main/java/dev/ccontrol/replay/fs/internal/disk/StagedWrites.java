package dev.ccontrol.replay.fs.internal.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.FileState;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one {@link Disk#write}. Each file is written in a private folder and then renamed, so
 * that it appears whole.
 */
final class StagedWrites implements AutoCloseable {
  private static final String PREFIX = ".ccontrol-staging-";

  private final Disk disk;
  private final Set<Path> inPlace;
  private final Set<Path> checkedFolders = new HashSet<>();
  private final List<Path> stagingFolders = new ArrayList<>();

  StagedWrites(Disk disk, Set<Path> inPlace) {
    this.inPlace = inPlace;
    this.disk = disk;
  }

  /** Removals come last, so that a move which is cut short loses nothing. */
  void apply(SortedMap<Path, FileState> states) throws IOException {

    var removals = new TreeSet<Path>(Comparator.reverseOrder());
    states.forEach(
        (path, state) -> {
          if (state instanceof FileState.Absent) {
            removals.add(path);
          }
        });
    for (var entry : states.entrySet()) {
      Path path = entry.getKey();
      FileState state = entry.getValue();
      if (state instanceof FileState.Absent) {
        continue;
      }
      makeFolder(requireNonNull(path.getParent()));
      if (state instanceof FileState.Folder) {
        if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
          Files.deleteIfExists(path);
          Files.createDirectory(path);
        }
        continue;
      }
      if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
        for (Path inside : removals.stream().filter(each -> each.startsWith(path)).toList()) {
          remove(inside);
          removals.remove(inside);
        }
        Files.delete(path);
      }
      if (state instanceof FileState.Link link) {
        replace(path, staged -> Files.createSymbolicLink(staged, Path.of(link.target())));
      } else {
        write(path, (FileState.Content) state, disk.status(path));
      }
    }
    for (Path path : removals) {
      remove(path);
    }
    // A folder's permissions may forbid writing in it, so they come last, and from the inside out.
    for (var entry : new TreeMap<>(states).descendingMap().entrySet()) {
      if (entry.getValue() instanceof FileState.Folder folder) {
        setPermissions(entry.getKey(), true, folder.mode());
      }
    }
  }

  private void remove(Path path) throws IOException {
    if (Files.exists(path, NOFOLLOW_LINKS)) {
      requireNoLink(requireNonNull(path.getParent()));
      Files.delete(path);
    }
  }

  private void makeFolder(Path folder) throws IOException {
    if (checkedFolders.add(folder)) {
      if (!Files.exists(folder, NOFOLLOW_LINKS)) {
        makeFolder(requireNonNull(folder.getParent()));
        Files.createDirectories(folder);
      }
      requireNoLink(folder);
    }
  }

  /**
   * The engine has checked this, but a link may have come since, or under a name that differs only
   * in case.
   */
  private static void requireNoLink(Path folder) throws IOException {
    for (Path each = folder; each != null; each = each.getParent()) {
      if (Files.isSymbolicLink(each)) {
        throw new FileSystemException(each.toString(), null, "it is a link");
      }
    }
  }

  private void write(Path path, FileState.Content content, Disk.@Nullable Status status)
      throws IOException {
    Disk.Status old = status != null && status.kind() == Disk.Kind.FILE ? status : null;
    if (old != null
        && old.size() == content.data().length()
        && content.data().equals(disk.read(path))) {
      setPermissions(path, content.executable(), content.mode());
    } else if (old != null && inPlace.contains(path)) {
      // Cutting it only afterwards spares a process that has it mapped.
      try (SeekableByteChannel file =
          Files.newByteChannel(path, NOFOLLOW_LINKS, StandardOpenOption.WRITE)) {
        Channels.newOutputStream(file).write(content.data().toArray());
        file.truncate(content.data().length());
      }
      setPermissions(path, content.executable(), content.mode());
    } else {
      replace(
          path,
          staged -> {
            Files.write(staged, content.data().toArray(), CREATE_NEW);
            if (old != null) {
              Files.setAttribute(staged, "unix:mode", old.permissions());
            }
            setPermissions(staged, content.executable(), content.mode());
          });
    }
  }

  /** Without a mode, lets those run a file who may read it, or nobody. */
  private void setPermissions(Path path, boolean executable, int mode) throws IOException {
    Disk.Status status = disk.status(path);
    if (status != null) {
      int old = status.permissions();
      int usual =
          executable == status.executable()
              ? old
              : executable ? old | ((old & 0444) >> 2) : old & 0666;
      int wanted = mode == FileState.USUAL_MODE ? usual : mode;
      if (wanted != old) {
        Files.setAttribute(path, "unix:mode", wanted);
      }
    }
  }

  private interface Maker {
    void make(Path staged) throws IOException;
  }

  /**
   * Stages in the temporary folder, where a kill leaves nothing in the user's way, or else beside
   * the target.
   */
  private void replace(Path path, Maker maker) throws IOException {
    if (stagingFolders.isEmpty()) {
      Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
      Path beside = requireNonNull(path.getParent());
      addStagingFolder(
          Files.isWritable(temporary)
                  && Files.getAttribute(temporary, "unix:dev")
                      .equals(Files.getAttribute(beside, "unix:dev"))
              ? temporary
              : beside);
    }
    try {
      stageAndMove(path, maker);
    } catch (AtomicMoveNotSupportedException otherFileSystem) {
      addStagingFolder(requireNonNull(path.getParent()));
      stageAndMove(path, maker);
    }
  }

  private void stageAndMove(Path path, Maker maker) throws IOException {
    Path staged = stagingFolders.get(stagingFolders.size() - 1).resolve("file");
    try {
      maker.make(staged);
      Files.move(staged, path, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(staged);
    }
  }

  /** The name need not be hard to guess, since making a folder fails if anything has its name. */
  private void addStagingFolder(Path parent) throws IOException {
    String name =
        PREFIX
            + ProcessHandle.current().pid()
            + "-"
            + Thread.currentThread().getId()
            + "-"
            + System.nanoTime();
    stagingFolders.add(
        Files.createDirectory(
            parent.resolve(name),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))));
  }

  @Override
  public void close() throws IOException {
    for (Path folder : stagingFolders) {
      Files.deleteIfExists(folder);
    }
  }
}
