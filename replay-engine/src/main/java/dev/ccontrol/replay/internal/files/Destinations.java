package dev.ccontrol.replay.internal.files;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TemporaryName;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a tape's changes lie in this call, and which of those places a replay must never
 * write to, whatever the tape says.
 */
final class Destinations {

  private final WatchedPaths watched;
  private final Disk disk;
  private final SortedMap<Path, FileChange> changes = new TreeMap<>();
  private final List<String> unusable = new ArrayList<>();
  private final Map<Path, Optional<String>> obstacles = new HashMap<>();

  /** {@code resolve} is {@link TapePaths#resolve} for this tape and call. */
  Destinations(
      WatchedPaths watched,
      Disk disk,
      Tape tape,
      List<FileChange> recorded,
      Function<String, @Nullable Path> resolve) {
    this.watched = watched;
    this.disk = disk;
    for (FileChange change : recorded) {
      Path path = resolve.apply(change.path());
      if (path == null) {
        unusable.add(change.path());
      } else if (!watched.boundaries().isIgnored(path)) {
        admitMadeUpName(change.path(), tape, resolve);
        changes.put(path, change);
      }
    }
  }

  /** Returns the changes by their paths here, less those that the user ignores. */
  SortedMap<Path, FileChange> changes() {
    return changes;
  }

  /** Returns the tape's paths that are no plain paths. */
  List<String> unusable() {
    return unusable;
  }

  /**
   * A name that the program made up, as mktemp does, is made up anew for the replay. It may be
   * written, as long as it is new.
   */
  private void admitMadeUpName(String stored, Tape tape, Function<String, @Nullable Path> resolve) {
    for (TemporaryName name : tape.meta().temporary()) {
      if (name.renew() == TemporaryName.Renew.ALWAYS
          && stored.startsWith("{{tmp:" + name.number())) {
        Path top = resolve.apply(stored.split("/", 2)[0]);
        if (top != null && watched.boundaries().isTemporary(top) && disk.status(top) == null) {
          watched.add(new PathNames.Name(top.toString(), ""));
        }
      }
    }
  }

  /** Returns why a path may not be written whatever is there, or null. */
  @Nullable String refusal(Path path, FileChange change) {
    boolean isFolder =
        (change.after() instanceof FileState.Absent ? change.before() : change.after())
            instanceof FileState.Folder;
    if (watched.boundaries().isForbidden(path) || (Boundaries.isGit(path) && !isFolder)) {
      return "is in a .git folder or among ccontrol's own files, where a replay never writes";
    }
    if (!watched.covers(path, isFolder)) {
      return "is not in this call's folder or a path that it names, within the project or a temporary folder. To allow it, pass --watch with that path";
    }
    return obstacleAt(requireNonNull(path.getParent()), change.after() instanceof FileState.Absent)
        .orElse(null);
  }

  /** Returns what keeps this from being a folder that is reached without a link. */
  private Optional<String> obstacleAt(Path folder, boolean removing) {
    Optional<String> known = removing ? null : obstacles.get(folder);
    if (known != null) {
      return known;
    }
    Optional<String> found =
        folder.getParent() == null ? Optional.empty() : obstacleAt(folder.getParent(), removing);
    if (found.isEmpty()) {
      FileChange planned = changes.get(folder);
      Disk.Status status = statusOf(folder);
      boolean fine =
          (planned == null || removing)
              ? status == null
                  || status.kind() == Disk.Kind.FOLDER
                  || (planned != null && planned.before() instanceof FileState.Folder)
              : planned.after() instanceof FileState.Folder;
      found =
          fine
              ? found
              : Optional.of(
                  "would be reached through "
                      + TerminalText.quote(String.valueOf(folder.getFileName()))
                      + ", which is a link or no folder");
    }
    if (!removing) {
      obstacles.put(folder, found);
    }
    return found;
  }

  /**
   * Below a link or file that the changes themselves replace or have put in a folder's place, there
   * is nothing.
   */
  Disk.@Nullable Status statusOf(Path path) {
    for (Path above = path.getParent(); above != null; above = above.getParent()) {
      Disk.Status status = changes.containsKey(above) ? disk.status(above) : null;
      if (status != null && status.kind() != Disk.Kind.FOLDER) {
        return null;
      }
    }
    return disk.status(path);
  }
}
