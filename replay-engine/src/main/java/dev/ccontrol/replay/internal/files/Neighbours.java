package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.spi.Disk;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Tells, for one recording, which changed paths are the work of other calls and processes.
 * Thread-safe.
 */
final class Neighbours {
  /** Who has a file open for writing. */
  enum Writer {
    THE_PROGRAM,
    ANOTHER_PROCESS
  }

  private final WatchedPaths watched;

  private final boolean parallelMake;
  private final List<WatchedPaths> overlapping = new CopyOnWriteArrayList<>();
  private final Set<Path> replayed = ConcurrentHashMap.newKeySet();
  private final Set<Path> openAtStart = new HashSet<>();

  Neighbours(Call call, WatchedPaths watched, Disk disk) {
    this.watched = watched;

    this.parallelMake = call.environment().getOrDefault("MAKEFLAGS", "").contains("-j");
    // In `git log | head >>file`, head may have closed its file by the time git ends.
    if (call.caller().isPresent()) {
      openAtStart.addAll(
          writers(disk.openFiles(path -> watched.covers(path, false)), OptionalLong.empty())
              .keySet());
    }
  }

  void meet(Neighbours other) {
    overlapping.add(other.watched);
    other.overlapping.add(watched);
  }

  void replayed(Set<Path> paths) {
    replayed.addAll(paths);
  }

  /**
   * Returns whether the call does not name a path, and another that ran meanwhile names or replayed
   * it.
   */
  boolean belongsToAnotherCall(Path path) {
    return !watched.names(path)
        && (replayed.contains(path)
            || overlapping.stream()
                .anyMatch(other -> other.names(path, watched.boundaries().cwd())));
  }

  /**
   * Returns whether a path is a test runner's or an editor's by its name. It is not if the call
   * names it, or has made or removed the folder around it.
   */
  boolean belongsToTool(Path path, Set<Path> madeOrRemovedFolders) {
    Path part = watched.boundaries().othersPart(path);
    return part != null
        && !madeOrRemovedFolders.contains(part.getParent())
        && watched.namedInLaunch().stream().noneMatch(named -> named.startsWith(part));
  }

  /** Returns whether another job could have changed a path too. */
  boolean isShared(Path path) {
    return (parallelMake && !watched.names(path))
        || overlapping.stream()
            .anyMatch(
                other -> other.covers(path, false) && (other.names(path) || !watched.names(path)));
  }

  /**
   * Returns the files that are open for writing. A caller often keeps a file open whose name it
   * gives the program, as Python's {@code NamedTemporaryFile} does. So a named file is another
   * process's only if it is that one's stdout or stderr.
   */
  Map<Path, Writer> writers(List<Disk.OpenFile> open, OptionalLong program) {
    var writers = new HashMap<Path, Writer>();
    for (Disk.OpenFile file : open) {
      if (file.writing() && program.isPresent() && file.lineage().contains(program.getAsLong())) {
        writers.putIfAbsent(file.path(), Writer.THE_PROGRAM);
      } else if (file.writing() && (file.descriptor() <= 2 || !isNamed(file.path()))) {
        writers.put(file.path(), Writer.ANOTHER_PROCESS);
      }
    }
    openAtStart.forEach(path -> writers.put(path, Writer.ANOTHER_PROCESS));
    return writers;
  }

  /** A database's {@code -wal} and {@code -shm} files are part of it. */
  private boolean isNamed(Path file) {
    return watched.namedInLaunch().contains(file)
        || watched.namedInLaunch().stream()
            .anyMatch(
                named ->
                    file.toString().equals(named + "-wal")
                        || file.toString().equals(named + "-shm"));
  }
}
