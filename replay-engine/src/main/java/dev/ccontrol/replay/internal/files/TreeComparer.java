package dev.ccontrol.replay.internal.files;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.files.FolderIndex.Entry;
import dev.ccontrol.replay.internal.files.FolderIndex.Listing;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the watched paths that have changed since it last looked, and knows what was there. Not
 * thread-safe.
 */
final class TreeComparer {
  /**
   * A path that has changed. At least one of its entries is there, unless it joins two changes.
   *
   * @param oldContent null unless it was a regular file that had been read
   * @param content null unless it is a regular file that could be read, within the limit for one
   *     look
   */
  record Difference(
      Path path,
      @Nullable Entry before,
      @Nullable Bytes oldContent,
      @Nullable Entry now,
      @Nullable Bytes content) {
    /** Joins this with the next change to the same path. */
    Difference followedBy(Difference next) {
      return new Difference(path, before, oldContent, next.now, next.content);
    }

    /** Returns whether something was made or removed here, rather than changed. */
    boolean changesKind() {
      return before == null || now == null || before.status.kind() != now.status.kind();
    }
  }

  private final FolderIndex index;
  private final Disk disk;
  private final WatchedPaths watched;
  private final Map<Path, Bytes> contents = new HashMap<>();
  private final Set<Path> everChanged = new HashSet<>();

  /** The changes to files that went before they could be read. The next look has the rest. */
  private final Map<Path, Difference> postponed = new HashMap<>();

  private Set<Path> starts = Set.of();
  private Map<Path, Listing> listings = Map.of();
  private boolean allWatched;
  private long changeCount;
  private long startedAt;
  private long bytesRead;

  /** {@code known} has the contents of the files that have just been read. */
  TreeComparer(FolderIndex index, Disk disk, WatchedPaths watched, Map<Path, Bytes> known) {
    this.index = index;
    this.disk = disk;
    this.watched = watched;
    start(known);
  }

  /** Takes the watched paths, which may have become more, as they are now. */
  void startOver() {
    start(Map.of());
  }

  private void start(Map<Path, Bytes> known) {
    startedAt = disk.now() - Disk.CLOCK_TICK_NANOS;
    starts = watched.startFolders(disk);
    relist();
    contents.putAll(EarlyReading.of(listings, watched, disk, known));
  }

  private void relist() {
    if (!starts.isEmpty()) {
      changeCount = index.changeCount();
      listings = index.list(starts, watched::descendsInto, listings);
      allWatched =
          listings.keySet().containsAll(starts)
              && listings.values().stream().allMatch(Listing::watched);
    }
  }

  /**
   * Returns false if it is certain that nothing has changed, which takes one system call to know.
   */
  boolean mayHaveChanged() {
    return !starts.isEmpty() && (!allWatched || index.changeCount() != changeCount);
  }

  /** Returns what was in a folder at the last look; nothing if the folder is not listed. */
  Set<Path> entriesOf(Path folder) {
    return listings.getOrDefault(folder, Listing.EMPTY).entries().keySet();
  }

  /** Returns the paths that any look has found changed. */
  Set<Path> everChanged() {
    return everChanged;
  }

  /** Returns the differences, sorted by path. */
  List<Difference> look() {
    return mayHaveChanged() ? lookAgainst(listings) : List.of();
  }

  /**
   * Returns, as if it were new, all that is at the paths which have become watched since the last
   * look.
   */
  List<Difference> lookAtAdded(Predicate<Path> added) {
    starts = watched.startFolders(disk);
    var old = new HashMap<Path, Listing>();
    listings.forEach(
        (folder, listing) -> {
          var entries = new HashMap<>(listing.entries());
          old.put(
              folder,
              entries.keySet().removeIf(added)
                  ? new Listing(() -> entries, List.of(), List.of(), false)
                  : listing);
        });
    return lookAgainst(old).stream().filter(difference -> added.test(difference.path())).toList();
  }

  private List<Difference> lookAgainst(Map<Path, Listing> old) {
    relist();
    var folders = new HashSet<>(old.keySet());
    folders.addAll(listings.keySet());
    var differences = new ArrayList<Difference>();
    bytesRead = 0;
    for (Path folder : folders) {
      Listing earlier = old.getOrDefault(folder, Listing.EMPTY);
      Listing current = listings.getOrDefault(folder, Listing.EMPTY);
      // An unchanged folder has the same listing, whose entries need not be made.
      if (earlier.byPath() != current.byPath()) {
        Map<Path, Entry> before = earlier.entries();
        Map<Path, Entry> now = current.entries();
        now.forEach((path, entry) -> compare(path, before.get(path), entry, differences));
        before.forEach(
            (path, entry) ->
                compare(path, now.containsKey(path) ? null : entry, null, differences));
      }
    }
    differences.sort(Comparator.comparing(Difference::path));
    return differences;
  }

  private void compare(
      Path path, @Nullable Entry before, @Nullable Entry now, List<Difference> differences) {
    Disk.Kind was = before == null ? null : before.status.kind();
    Disk.Kind is = now == null ? null : now.status.kind();
    if (before == now
        || (was == Disk.Kind.FOLDER
            && is == Disk.Kind.FOLDER
            && requireNonNull(before).status.permissions()
                == requireNonNull(now).status.permissions())
        || !watched.covers(path, (is == null ? was : is) == Disk.Kind.FOLDER)) {
      return;
    }
    Bytes oldContent =
        before != null && was == Disk.Kind.FILE && before.status.size() == 0
            ? Bytes.EMPTY
            : contents.get(path);
    boolean sameStatus = before != null && now != null && before.status.equals(now.status);
    boolean onlyOpened =
        before != null && before.isSkimmed() && now != null && now.status.changedAt() < startedAt;
    if (onlyOpened || (sameStatus && oldContent == null)) {
      return;
    }
    Bytes content = null;
    boolean goneUnread = false;
    if (now != null
        && is == Disk.Kind.FILE
        && bytesRead + now.status.size() <= 4L * FileState.MAX_BYTES) {
      content = now.content(disk);
      bytesRead += now.status.size();
      goneUnread = content == null && !now.status.equals(disk.status(path));
    }
    if (content == null) {
      contents.remove(path);
    } else {
      contents.put(path, content);
    }
    // A file can be written twice within one tick of the clock that dates it.
    if (!sameStatus || (content != null && !content.equals(oldContent))) {
      everChanged.add(path);
      var seen = new Difference(path, before, oldContent, now, content);
      Difference earlier = postponed.remove(path);
      Difference whole = earlier == null ? seen : earlier.followedBy(seen);
      if (goneUnread) {
        postponed.put(path, whole);
      } else {
        differences.add(whole);
      }
    }
  }
}
