package dev.ccontrol.replay.internal.files;

import static java.util.stream.Collectors.joining;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.spi.Disk;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Tells the user which files have changed in the folder of a terminal session that never named
 * them. They may be anyone's work, so they are not on its tape.
 */
final class UnnamedChanges {
  /** The folders that do not fit, the deepest first, are judged by their own status. */
  private static final int MOST_ENTRIES = 1000;

  private static final int MOST_SHOWN = 5;

  private final Call call;
  private final WatchedPaths watched;
  private final Boundaries boundaries;
  private final Disk disk;
  private final Map<Path, Disk.Status> before = new HashMap<>();
  private final Set<Path> listed = new HashSet<>();

  UnnamedChanges(Call call, WatchedPaths watched, Disk disk) {
    this.call = call;
    this.watched = watched;
    this.boundaries = watched.boundaries();
    this.disk = disk;
    var ahead = new ArrayDeque<>(List.of(boundaries.cwd()));
    while (!ahead.isEmpty()) {
      Path path = ahead.remove();
      Disk.Status status = disk.status(path);
      if (status != null) {
        before.put(path, status);
      }
      if (isFolder(status) && before.size() + ahead.size() < MOST_ENTRIES) {
        List<Path> entries = disk.list(path);
        if (before.size() + ahead.size() + entries.size() <= MOST_ENTRIES) {
          listed.add(path);
          entries.stream().filter(this::counts).forEach(ahead::add);
        }
      }
    }
  }

  /** Warns of the changes, except at the paths that the recording has dealt with. */
  void report(Set<Path> dealtWith) {
    var changed = new TreeSet<>(before.keySet());
    listed.forEach(folder -> changed.addAll(disk.list(folder)));
    changed.removeIf(path -> dealtWith.contains(path) || !hasChanged(path));
    if (!changed.isEmpty()) {
      disk.openFiles(changed::contains).stream()
          .filter(Disk.OpenFile::writing)
          .forEach(anothersOutput -> changed.remove(anothersOutput.path()));
    }
    if (!changed.isEmpty()) {
      call.warn(
          "unwatched",
          changed.stream()
                  .limit(MOST_SHOWN)
                  .map(path -> TapePaths.shown(path, call, boundaries.cwd()))
                  .collect(joining(", "))
              + (changed.size() > MOST_SHOWN
                  ? " and " + (changed.size() - MOST_SHOWN) + " more"
                  : "")
              + " changed while "
              + call.launch().programName()
              + " ran. What a terminal session does not name is not watched, so a replay will not change it. If it should, pass --watch with the path or its folder");
    }
  }

  private boolean hasChanged(Path path) {
    Disk.Status was = before.get(path);
    Disk.Status now = disk.status(path);
    if (was == null) {
      return now != null && now.kind() != Disk.Kind.OTHER && holdsMoreThanOurOwn(path);
    }
    boolean entriesTell =
        isFolder(was) && isFolder(now) && (listed.contains(path) || watched.descendsInto(path));
    return !entriesTell && !was.equals(now);
  }

  /** ccontrol itself makes the folders above its tapes. */
  private boolean holdsMoreThanOurOwn(Path path) {
    if (!counts(path)) {
      return false;
    }
    List<Path> entries = isFolder(disk.status(path)) ? disk.list(path) : List.of();
    return entries.isEmpty() || entries.stream().anyMatch(this::holdsMoreThanOurOwn);
  }

  private boolean counts(Path path) {
    return !boundaries.isForbidden(path)
        && !Boundaries.isGit(path)
        && !boundaries.isIgnored(path)
        && boundaries.othersPart(path) == null;
  }

  private static boolean isFolder(Disk.@Nullable Status status) {
    return status != null && status.kind() == Disk.Kind.FOLDER;
  }
}
