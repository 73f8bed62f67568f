package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.FolderEvents;
import dev.ccontrol.replay.text.Bytes;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lists folders, and keeps each listing for as long as the system reports no change in that folder.
 * So only the first recording of a process reads a whole project. Where the system reports nothing,
 * every folder is listed every time. Thread-safe.
 */
public final class FolderIndex {
  /** Leaves the user's other programs their share of the system's watches. */
  private static final int MOST_WATCHED = 20_000;

  /**
   * Some file systems date to the second, so a younger file can change without its status showing
   * it.
   */
  private static final long SETTLED_NANOS = 2_000_000_000L;

  /**
   * From this many new folders at one depth on, those without subfolders are only {@linkplain #skim
   * skimmed}.
   */
  private static final int MANY_FOLDERS = 64;

  /**
   * One sighting of a path. The same object is returned for as long as the path is known to be
   * unchanged.
   */
  static final class Entry {
    private static final SoftReference<@Nullable Bytes> NOT_READ = new SoftReference<>(null);

    final Path path;
    final Disk.Status status;
    final @Nullable String linkTarget;
    private final boolean settled;
    private volatile SoftReference<@Nullable Bytes> content = NOT_READ;

    /** Whether a recording has taken this for its program's work. */
    volatile boolean madeByCall;

    private Entry(Path path, Disk.Status status, @Nullable String linkTarget, boolean settled) {
      this.path = path;
      this.status = status;
      this.linkTarget = linkTarget;
      this.settled = settled;
    }

    /**
     * Returns whether only its name is known. Its status then stands in for that of any file in its
     * folder.
     */
    boolean isSkimmed() {
      return status.links() == 0;
    }

    /** Returns a regular file's bytes, or null if it cannot be read. Ask before it changes. */
    @Nullable Bytes content(Disk disk) {
      Bytes bytes = status.size() == 0 ? Bytes.EMPTY : content.get();
      if (bytes == null) {
        boolean isFile = isSkimmed() ? disk.leadsToFile(path) : status.kind() == Disk.Kind.FILE;
        bytes = isFile ? disk.read(path) : null;
        content = new SoftReference<>(bytes);
      }
      return bytes;
    }
  }

  /**
   * A folder's entries at one time.
   *
   * @param files its regular files, the newest first
   * @param watched whether {@link #changeCount} will show a change in it
   */
  record Listing(
      Supplier<Map<Path, Entry>> byPath, List<Entry> folders, List<Entry> files, boolean watched) {
    static final Listing EMPTY = new Listing(Map::of, List.of(), List.of(), true);

    Map<Path, Entry> entries() {
      return byPath.get();
    }
  }

  private static final class Folder {
    final Path path;
    final long inode;
    final int watch;
    final Set<String> changed = new HashSet<>();
    boolean allChanged = true;
    Listing listing = Listing.EMPTY;

    Folder(Path path, long inode, int watch) {
      this.path = path;
      this.inode = inode;
      this.watch = watch;
    }

    void setListing(Listing current) {
      listing = current;
      allChanged = false;
      changed.clear();
    }
  }

  private final Disk disk;
  private final FolderEvents events;
  private final Map<Path, Folder> byPath = new HashMap<>();
  private final Map<Integer, Folder> byWatch = new HashMap<>();
  private final FolderEvents.Listener listener = new Invalidator();
  private long changeCount;

  public FolderIndex(Disk disk, FolderEvents events) {
    this.disk = disk;
    this.events = events;
  }

  /** Returns a number that grows whenever a watched folder has changed. */
  synchronized long changeCount() {
    events.drain(listener);
    return changeCount;
  }

  /**
   * Returns the listings of some folders, and of those below them that are wanted.
   *
   * @param earlier what this returned last time, whose entries are used again for folders that are
   *     not watched
   */
  synchronized Map<Path, Listing> list(
      Set<Path> starts, Predicate<Path> wanted, Map<Path, Listing> earlier) {
    events.drain(listener);
    var listings = new HashMap<Path, Listing>();
    var level = new ArrayList<Folder>();
    var seen = new HashSet<>(starts);
    for (Path start : starts) {
      Disk.Status status = disk.status(start);
      if (status != null && status.kind() == Disk.Kind.FOLDER) {
        level.add(folderAt(start, status.inode(), earlier));
      }
    }
    while (!level.isEmpty()) {
      List<Folder> stale =
          level.stream().filter(folder -> folder.allChanged || !folder.changed.isEmpty()).toList();
      if (stale.size() < MANY_FOLDERS) {
        stale.forEach(this::refresh);
      } else {
        var counting = new ConcurrentHashMap<Path, Boolean>();
        Predicate<Path> counts =
            parent -> counting.computeIfAbsent(parent, same -> countsSubfolders(parent, listings));
        stale.parallelStream().filter(folder -> !skim(folder, counts)).forEach(this::refresh);
      }
      var next = new ArrayList<Folder>();
      for (Folder folder : level) {
        listings.put(folder.path, folder.listing);
        for (Entry inner : folder.listing.folders()) {
          if (wanted.test(inner.path) && seen.add(inner.path)) {
            next.add(folderAt(inner.path, inner.status.inode(), earlier));
          }
        }
      }
      level = next;
    }
    return listings;
  }

  /** Watches a folder before it is listed, so that no change falls between the two. */
  private Folder folderAt(Path path, long inode, Map<Path, Listing> earlier) {
    Folder known = byPath.get(path);
    if (known != null && known.inode == inode) {
      return known;
    }
    forget(known);
    var folder =
        new Folder(
            path,
            inode,
            byWatch.size() < MOST_WATCHED ? events.watch(path) : FolderEvents.NOT_WATCHED);
    if (folder.watch == FolderEvents.NOT_WATCHED) {
      folder.listing = earlier.getOrDefault(path, Listing.EMPTY);
    } else {
      forget(byWatch.get(folder.watch)); // The same folder, known by its name before a move.
      byWatch.put(folder.watch, folder);
      byPath.put(path, folder);
    }
    return folder;
  }

  private void forget(@Nullable Folder folder) {
    if (folder != null) {
      byPath.remove(folder.path);
      byWatch.remove(folder.watch);
      changeCount++;
    }
  }

  /**
   * Lists only the names in a new folder that has no subfolders, which is several times faster. The
   * system will tell which of them change. As find(1) knows, a folder has two names and one more
   * for each subfolder; the folder above shows whether this file system counts so.
   */
  private boolean skim(Folder folder, Predicate<Path> countsSubfolders) {
    Path parent = folder.path.getParent();
    if (folder.watch == FolderEvents.NOT_WATCHED
        || !folder.listing.entries().isEmpty()
        || parent == null
        || !countsSubfolders.test(parent)) {
      return false;
    }
    Disk.Status own = disk.status(folder.path);
    if (own == null || own.links() != 2) {
      return false;
    }
    var anyFile = new Disk.Status(Disk.Kind.FILE, 0, 1, own.changedAt(), 0, 0);
    var files =
        new SkimmedFiles(disk.list(folder.path), path -> new Entry(path, anyFile, null, false));
    folder.setListing(new Listing(files::byPath, List.of(), files, true));
    return true;
  }

  private boolean countsSubfolders(Path folder, Map<Path, Listing> listings) {
    Listing listing = listings.get(folder);
    Disk.Status status = listing == null ? null : disk.status(folder);
    return listing != null && status != null && status.links() == 2 + listing.folders().size();
  }

  private void refresh(Folder folder) {
    Map<Path, Entry> old = folder.listing.entries();
    var entries = folder.allChanged ? new HashMap<Path, Entry>() : new HashMap<>(old);
    long settledBefore = disk.now() - SETTLED_NANOS;
    for (Path path :
        folder.allChanged
            ? disk.list(folder.path)
            : folder.changed.stream().map(folder.path::resolve).toList()) {
      Disk.Status status = disk.status(path);
      Entry before = old.get(path);
      if (status == null || status.kind() == Disk.Kind.OTHER) {
        entries.remove(path);
      } else if (before != null && before.settled && before.status.equals(status)) {
        entries.put(path, before);
      } else {
        var entry =
            new Entry(
                path,
                status,
                status.kind() == Disk.Kind.LINK ? disk.linkTarget(path) : null,
                status.changedAt() < settledBefore);
        entry.madeByCall = before != null && before.madeByCall && before.status.equals(status);
        entries.put(path, entry);
      }
    }
    var folders = new ArrayList<Entry>();
    var files = new ArrayList<Entry>();
    for (Entry entry : entries.values()) {
      if (entry.status.kind() != Disk.Kind.LINK) {
        (entry.status.kind() == Disk.Kind.FOLDER ? folders : files).add(entry);
      }
    }
    files.sort((one, other) -> Long.compare(other.status.changedAt(), one.status.changedAt()));
    folder.setListing(
        new Listing(() -> entries, folders, files, folder.watch != FolderEvents.NOT_WATCHED));
  }

  private final class Invalidator implements FolderEvents.Listener {
    @Override
    public void changed(int watch, @Nullable String name) {
      Folder folder = byWatch.get(watch);
      if (folder != null) {
        changeCount++;
        if (name == null) {
          folder.allChanged = true;
        } else {
          folder.changed.add(name);
        }
      }
    }

    @Override
    public void ended(int watch) {
      forget(byWatch.get(watch));
    }

    /** The news that a folder has gone may be among the lost, so every watch is set anew. */
    @Override
    public void overflowed() {
      byPath.clear();
      byWatch.clear();
      changeCount++;
    }
  }
}
