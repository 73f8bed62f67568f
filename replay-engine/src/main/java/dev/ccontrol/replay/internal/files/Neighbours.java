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
import java.util.function.Predicate;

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
  private final Disk disk;
  private final boolean parallelMake;
  private final List<WatchedPaths> overlapping = new CopyOnWriteArrayList<>();
  private final Set<Path> replayed = ConcurrentHashMap.newKeySet();
  private final Set<Path> openAtStart = new HashSet<>();

  Neighbours(Call call, WatchedPaths watched, Disk disk) {
    this.watched = watched;
    this.disk = disk;
    this.parallelMake = call.environment().getOrDefault("MAKEFLAGS", "").contains("-j");
    // In `git log | head >>file`, head may have closed its file by the time git ends.
    if (call.caller().isPresent()) {
      openAtStart.addAll(
          writers(path -> watched.covers(path, false), OptionalLong.empty()).keySet());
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

  /** Returns whether another job could have changed a path too. */
  boolean isShared(Path path) {
    return (parallelMake && !watched.names(path))
        || overlapping.stream()
            .anyMatch(
                other -> other.covers(path, false) && (other.names(path) || !watched.names(path)));
  }

  /**
   * Returns the wanted files that are open for writing. A caller often keeps a file open whose name
   * it gives the program, as Python's {@code NamedTemporaryFile} does. So a named file is another
   * process's only if it is that one's stdout or stderr.
   */
  Map<Path, Writer> writers(Predicate<Path> wanted, OptionalLong program) {
    var writers = new HashMap<Path, Writer>();
    for (Disk.OpenFile file : disk.openFiles(wanted)) {
      if (file.writing() && program.isPresent() && file.lineage().contains(program.getAsLong())) {
        writers.putIfAbsent(file.path(), Writer.THE_PROGRAM);
      } else if (file.writing()
          && (file.descriptor() <= 2 || !watched.namedInLaunch().contains(file.path()))) {
        writers.put(file.path(), Writer.ANOTHER_PROCESS);
      }
    }
    openAtStart.stream().filter(wanted).forEach(path -> writers.put(path, Writer.ANOTHER_PROCESS));
    return writers;
  }
}
