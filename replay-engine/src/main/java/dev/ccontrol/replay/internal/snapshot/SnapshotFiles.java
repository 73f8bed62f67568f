package dev.ccontrol.replay.internal.snapshot;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.runtime.settings.Settings;
import dev.ccontrol.replay.screen.Snapshot;
import dev.ccontrol.replay.screen.SnapshotSummary;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.ScopeFolder;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The snapshot files of one scope: where they lie, and which it has used and written. Thread-safe.
 */
public final class SnapshotFiles {
  private final @Nullable String scope;
  private final Settings settings;
  private final Host host;
  private final Disk disk;
  private final Map<String, Path> usedByLowerCase = new ConcurrentHashMap<>();
  private final Set<Path> written = ConcurrentHashMap.newKeySet();

  /** The files that the scope's sessions have matched or written. None of them is updated again. */
  final Set<Path> confirmed = ConcurrentHashMap.newKeySet();

  public SnapshotFiles(@Nullable String scope, Settings settings, Host host, Disk disk) {
    this.scope = scope;
    this.settings = settings;
    this.host = host;
    this.disk = disk;
  }

  boolean updates() {
    return settings.updateSnapshots();
  }

  boolean mayCreate() {
    return settings.updateSnapshots() || !settings.onCi();
  }

  /** Returns the folder of the scope's own snapshots. Two scope names never give the same one. */
  private Optional<Path> scopeFolder() {
    Path root = settings.snapshots();
    if (root == null || scope == null) {
      return Optional.ofNullable(root).map(this::real);
    }
    ScopeFolder names = ScopeFolder.of(scope);
    return Optional.of(real(root).resolve(names.plain().equals(scope) ? scope : names.distinct()));
  }

  private Path withRealParent(Path folder) {
    Path parent = folder.getParent();
    return parent == null ? folder : real(parent).resolve(folder.getFileName()).normalize();
  }

  private Path real(Path path) {
    return host.realPath(host.workingFolder().resolve(path));
  }

  /**
   * Returns a snapshot's file, and counts it as used.
   *
   * @param folder a scenario's folder, or null for the scope's
   */
  Path fileOf(@Nullable Path folder, Snapshot snapshot) {
    Path home =
        folder == null
            ? scopeFolder().orElseThrow(SnapshotFiles::noFolder)
            : withRealParent(host.workingFolder().resolve(folder));
    Path file = home.resolve(snapshot.name() + Snapshot.EXTENSION);
    // Where names ignore case, the real path also shows that a file has another test's spelling.
    if (!host.realPath(file).equals(file) || disk.linkTarget(file) != null) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "the snapshot "
              + shown(file)
              + " leads to another file, through a link or a name in another case; make it a file of its own");
    }
    Path other = usedByLowerCase.putIfAbsent(file.toString().toLowerCase(Locale.ROOT), file);
    if (other != null && !other.equals(file)) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "the snapshots "
              + shown(other)
              + " and "
              + shown(file)
              + " would be one file on macOS and Windows; rename one");
    }
    return file;
  }

  private static ReplayException noFolder() {
    return new ReplayException(
        ErrorCode.E_CLI_INVALID_ARG,
        "this Replay has no folder for snapshots; call snapshots(FOLDER) on its builder");
  }

  /** Returns a path as the user would write it. */
  Path shown(Path file) {
    return file.startsWith(host.workingFolder()) ? host.workingFolder().relativize(file) : file;
  }

  /** Returns null if there is no such file. */
  @Nullable Bytes read(Path file) {
    Disk.Status status = disk.status(file);
    Bytes content = status != null && status.kind() == Disk.Kind.FILE ? disk.read(file) : null;
    if (status != null && content == null) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "cannot read the snapshot " + shown(file) + "; check that it is a readable file");
    }
    return content;
  }

  void write(Path file, Bytes content) {
    put(file, new FileState.Content(content));
    written.add(file);
  }

  /** Undoes {@link #write}. {@code before} is null if there was no file. */
  void restore(Path file, @Nullable Bytes before) {
    put(file, before == null ? new FileState.Absent() : new FileState.Content(before));
    written.remove(file);
  }

  private void put(Path file, FileState state) {
    try {
      disk.write(new TreeMap<>(Map.of(file, state)), Set.of());
    } catch (ReplayException e) {
      throw e.getCause() instanceof IOException cause
          ? FileErrors.cannot("write the snapshot " + shown(file), cause)
          : e;
    }
  }

  public SnapshotSummary summary() {
    return new SnapshotSummary(
        written.stream().sorted().map(this::shown).toList(),
        scopeFolder().map(disk::list).orElse(List.of()).stream()
            .filter(file -> file.toString().endsWith(Snapshot.EXTENSION) && disk.leadsToFile(file))
            .filter(file -> !usedByLowerCase.containsValue(file))
            .sorted()
            .map(this::shown)
            .toList());
  }
}
