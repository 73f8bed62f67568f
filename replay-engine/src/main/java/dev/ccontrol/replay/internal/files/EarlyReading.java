package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.internal.files.FolderIndex.Entry;
import dev.ccontrol.replay.internal.files.FolderIndex.Listing;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads files before the program starts, since a file's earlier content cannot be had once it has
 * changed. A large project cannot be read whole for each call, so those files are chosen that a
 * program is likeliest to change.
 */
final class EarlyReading {
  /** A tree of up to this many files is read whole. */
  private static final int SMALL_TREE = 5000;

  private static final int NEWEST_FILES = 500;
  private static final int MOST_FILES = 2000;
  static final long MOST_BYTES = 64 << 20;

  private final WatchedPaths watched;
  private final Disk disk;
  private final Map<Path, Bytes> known;
  private final Map<Path, Bytes> contents = new HashMap<>();
  private long bytes;

  private EarlyReading(WatchedPaths watched, Disk disk, Map<Path, Bytes> known) {
    this.known = known;
    this.watched = watched;
    this.disk = disk;
  }

  /**
   * Reads the folders that changed last, then the named ones, then the rest from the smallest
   * top-level folder on; and all that the user has added.
   */
  static Map<Path, Bytes> of(
      Map<Path, Listing> listings, WatchedPaths watched, Disk disk, Map<Path, Bytes> known) {
    var reading = new EarlyReading(watched, disk, known);
    var folders = new ArrayList<>(listings.entrySet());
    folders.removeIf(folder -> folder.getValue().files().isEmpty());
    folders.sort(
        Comparator.comparingLong(folder -> -folder.getValue().files().get(0).status.changedAt()));
    folders.forEach(folder -> reading.read(folder.getValue().files(), NEWEST_FILES));

    Path cwd = watched.boundaries().cwd();
    var groups = new HashMap<Path, List<Listing>>();
    for (var folder : folders) {
      Path path = folder.getKey();
      Path top =
          watched.names(path) || !path.startsWith(cwd) || path.equals(cwd)
              ? cwd
              : cwd.resolve(path.getName(cwd.getNameCount()));
      groups.computeIfAbsent(top, unused -> new ArrayList<>()).add(folder.getValue());
    }
    var order = new ArrayList<>(groups.entrySet());
    order.sort(
        Comparator.comparingInt(
            group ->
                group.getKey().equals(cwd)
                    ? 0
                    : group.getValue().stream().mapToInt(each -> each.files().size()).sum()));
    int limit =
        folders.stream().mapToInt(folder -> folder.getValue().files().size()).sum() <= SMALL_TREE
            ? SMALL_TREE
            : MOST_FILES;
    order.forEach(group -> group.getValue().forEach(folder -> reading.read(folder.files(), limit)));

    if (!watched.boundaries().rules().watched().isEmpty()) {
      folders.stream()
          .flatMap(folder -> folder.getValue().files().stream())
          .filter(file -> watched.boundaries().isAdded(file.path))
          .forEach(reading::read);
    }
    return reading.contents;
  }

  private void read(List<Entry> files, int limit) {
    for (int i = 0; i < files.size() && contents.size() < limit; i++) {
      if (bytes + files.get(i).status.size() <= MOST_BYTES) {
        read(files.get(i));
      }
    }
  }

  private void read(Entry file) {
    Bytes content =
        file.status.size() > FileState.MAX_BYTES
                || contents.containsKey(file.path)
                || !watched.covers(file.path, false)
            ? null
            : known.containsKey(file.path) ? known.get(file.path) : file.content(disk);
    if (content != null) {
      contents.put(file.path, content);
      bytes += content.length();
    }
  }
}
