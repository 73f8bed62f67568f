package dev.ccontrol.replay.internal.files;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.runtime.settings.Settings;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.store.StoredTape;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the calls of one runtime share about files: where they may lie, which calls overlap, and
 * what replays have written. Thread-safe.
 */
public final class FileTracker {
  private static final String SQLITE = "jdbc:sqlite:(?:file:)?([^:?][^?]*).*";

  /**
   * A file that a replay wrote for a call that overlapped with others, and that call's place in the
   * order of ending.
   */
  record SharedWrite(Disk.Status status, int step) {}

  private final Settings settings;
  private final Host host;
  private final Disk disk;
  private final Supplier<FolderIndex> index;
  private final Supplier<String> storeLocation;
  private final Function<String, List<StoredTape>> tapesOfScope;
  private final long startedAt;
  private final Set<Neighbours> recording = new HashSet<>();
  private final Map<Path, SharedWrite> sharedWrites = new ConcurrentHashMap<>();
  private volatile @Nullable List<Path> ownFiles;

  /** The index is asked for only by a recording. */
  public FileTracker(
      Settings settings,
      Host host,
      Disk disk,
      Supplier<FolderIndex> index,
      Supplier<String> storeLocation,
      Function<String, List<StoredTape>> tapesOfScope) {
    this.tapesOfScope = tapesOfScope;
    this.settings = settings;
    this.host = host;
    this.disk = disk;
    this.index = index;
    this.storeLocation = storeLocation;
    this.startedAt = disk.now();
  }

  /** Returns a tracker for calls on another host, which knows nothing of this one's calls. */
  public FileTracker on(Host other) {
    return new FileTracker(settings, other, disk, index, storeLocation, tapesOfScope);
  }

  /** Looks at nothing yet. */
  public CallFiles of(Call call) {
    return new CallFiles(call, this);
  }

  Host host() {
    return host;
  }

  Disk disk() {
    return disk;
  }

  List<StoredTape> tapesOf(String scope) {
    return tapesOfScope.apply(scope);
  }

  FolderIndex index() {
    return index.get();
  }

  WatchedPaths watchedBy(Call call) {
    Path project = host.workingFolder();
    Path given = call.launch().cwd();
    Path cwd = given == null ? project : host.realPath(project.resolve(given));
    var temporaryRoots = new ArrayList<>(host.temporaryRoots());
    String tmpdir = call.environment().getOrDefault("TMPDIR", "");
    if (tmpdir.length() > 1 && tmpdir.startsWith("/") && !host.home().startsWith(tmpdir)) {
      temporaryRoots.add(host.realPath(Path.of(tmpdir)));
    }
    var boundaries =
        new Boundaries(
            settings.files(),
            cwd,
            project,
            host.realPath(host.home()),
            temporaryRoots,
            ownFiles(),
            disk);
    return new WatchedPaths(
        boundaries, host, namesIn(call), !call.launch().onTerminal() || call.scope() != null);
  }

  private static List<PathNames.Name> namesIn(Call call) {
    return PathNames.in(
        call.rules().args().apply(call.launch().args()), requireNonNull(call.meta().env()));
  }

  /**
   * Returns false if a call is certain to be given no file. This is far quicker than finding them.
   */
  boolean mayBeGivenFiles(Call call) {
    Path cwd =
        host.workingFolder().resolve(Objects.requireNonNullElse(call.launch().cwd(), Path.of("")));
    for (PathNames.Name name : namesIn(call)) {
      try {
        if (name.text().contains("..") || disk.leadsToFile(cwd.resolve(name.text()))) {
          return true;
        }
      } catch (InvalidPathException notAName) {
        return true;
      }
    }
    return !settings.files().matched().texts().isEmpty();
  }

  private List<Path> ownFiles() {
    List<Path> known = ownFiles;
    if (known == null) {
      var paths = new ArrayList<>(host.ownFiles(host.environment()));
      paths.addAll(host.ownFiles(settings.environment()));
      Optional.ofNullable(settings.usage()).ifPresent(paths::add);
      Optional.ofNullable(settings.snapshots()).ifPresent(paths::add);
      String location = storeLocation.get();
      if (location.matches(SQLITE)) {
        Stream.of("", "-journal", "-wal", "-shm")
            .forEach(suffix -> paths.add(Path.of(location.replaceFirst(SQLITE, "$1") + suffix)));
      } else {
        paths.add(Path.of(location));
      }
      known =
          paths.stream()
              .map(path -> host.realPath(host.workingFolder().resolve(path)))
              .distinct()
              .toList();
      ownFiles = known;
    }
    return known;
  }

  /**
   * Returns whether a file was made or changed since this runtime began, and so by the run rather
   * than by the user.
   */
  boolean isFromThisRun(Disk.Status status) {
    return status.changedAt() >= startedAt;
  }

  /** Introduces a recording that begins to those that run. */
  synchronized void begin(Neighbours neighbours) {
    recording.forEach(neighbours::meet);
    recording.add(neighbours);
  }

  synchronized void end(Neighbours neighbours) {
    recording.remove(neighbours);
  }

  /** Tells the running recordings that a replay is about to write these paths. */
  synchronized void replaying(Set<Path> paths) {
    recording.forEach(neighbours -> neighbours.replayed(paths));
  }

  Map<Path, SharedWrite> sharedWrites() {
    return sharedWrites;
  }
}
