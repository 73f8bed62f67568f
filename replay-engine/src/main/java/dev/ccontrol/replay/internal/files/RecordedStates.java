package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.internal.redact.FileSecrets;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares what is on disk with the states on one tape, whose placeholders it fills in for one
 * call. Not thread-safe.
 */
final class RecordedStates {
  private final Call call;
  private final FileTracker tracker;
  private final Disk disk;
  private final FileDigests digests;
  private final Tape tape;
  private final Templates templates;
  private Bindings bindings;
  private @Nullable Map<String, List<FileState>> writtenByTape;
  private @Nullable Map<String, List<FileState>> writtenByScope;

  RecordedStates(
      Call call, FileTracker tracker, FileDigests digests, Tape tape, Bindings bindings) {
    this.call = call;
    this.tracker = tracker;
    this.disk = tracker.disk();
    this.digests = digests;
    this.tape = tape;
    this.templates = new Templates(tape, call);
    this.bindings = bindings;
  }

  /** See {@link TapePaths#resolve}. */
  @Nullable Path resolve(String stored, Path cwd) {
    return TapePaths.resolve(stored, templates, bindings, cwd, tracker.host());
  }

  FileState filledIn(FileState state) {
    if (state instanceof FileState.Link link) {
      return new FileState.Link(templates.expand(link.target(), bindings));
    }
    return state instanceof FileState.Content file && mayHavePlaceholders(file)
        ? file.withData(templates.expand(file.data(), bindings))
        : state;
  }

  private static boolean mayHavePlaceholders(FileState.Content file) {
    return file.data().indexOf('{', 0) >= 0 && file.isText();
  }

  /** Returns whether a path is in a state that is no digest. Permissions play no part. */
  boolean isExactly(Path path, Disk.@Nullable Status status, FileState state) {
    if (status == null || state instanceof FileState.Absent) {
      return status == null && state instanceof FileState.Absent;
    }
    FileState wanted = filledIn(state);
    if (wanted instanceof FileState.Link link) {
      return link.target().equals(disk.linkTarget(path));
    }
    if (wanted instanceof FileState.Content file) {
      return status.kind() == Disk.Kind.FILE
          && status.size() == file.data().length()
          && file.data().equals(disk.read(path));
    }
    return status.kind() == Disk.Kind.FOLDER || Boundaries.isGit(path);
  }

  /**
   * Returns the masked values at a path if it is in this state but for credentials and folders, and
   * else null.
   */
  @Nullable List<FileSecrets.Value> valuesIfLike(
      Path path, Disk.@Nullable Status status, FileState state) {
    if (isExactly(path, status, state)) {
      return List.of();
    }
    return status != null
            && status.kind() == Disk.Kind.FILE
            && state instanceof FileState.Content file
            && mayHavePlaceholders(file)
        ? digests.match(FileDigests.ofStored(file), path)
        : null;
  }

  /**
   * Returns a file's masked values if it has a digest, and else null. From now on they stand for
   * the recorded ones.
   */
  @Nullable List<FileSecrets.Value> bindIfMatching(
      Path path, Disk.Status status, FileState.Digest digest) {
    List<FileSecrets.Value> values =
        status.kind() == Disk.Kind.FILE ? digests.match(digest, path) : null;
    if (values != null) {
      bindings = FileDigests.bind(digest, values, bindings);
    }
    return values;
  }

  /**
   * Returns the masked values at a path if it holds what this tape writes there at some point, as
   * after an earlier run in the same folder; and else null. For what is older than this run, the
   * scope's other tapes count too. Writing over it destroys nothing, since a tape has it.
   */
  @Nullable List<FileSecrets.Value> valuesIfLeftOver(
      Path path, Disk.Status status, FileChange change) {
    for (FileState state :
        written(tracker.isFromThisRun(status)).getOrDefault(nameOf(change), List.of())) {
      List<FileSecrets.Value> values = valuesIfLike(path, status, state);
      if (values != null) {
        return values;
      }
    }
    return null;
  }

  private Map<String, List<FileState>> written(boolean byThisTapeOnly) {
    String scope = call.scope();
    if (byThisTapeOnly || scope == null) {
      writtenByTape = writtenByTape != null ? writtenByTape : statesByName(Stream.of(tape));
      return writtenByTape;
    }
    writtenByScope =
        writtenByScope != null
            ? writtenByScope
            : statesByName(
                Stream.concat(
                    Stream.of(tape), tracker.tapesOf(scope).stream().map(StoredTape::tape)));
    return writtenByScope;
  }

  /** Other calls may have run in other folders, so only a path's last part is compared. */
  private static Map<String, List<FileState>> statesByName(Stream<Tape> tapes) {
    return tapes
        .flatMap(each -> each.exchanges().stream())
        .flatMap(exchange -> exchange.files().stream())
        .collect(
            Collectors.groupingBy(
                RecordedStates::nameOf,
                Collectors.mapping(FileChange::after, Collectors.toList())));
  }

  private static String nameOf(FileChange change) {
    return change.path().substring(change.path().lastIndexOf('/') + 1);
  }

  /**
   * Binds, for the rest of the scope, the secrets and temporary names that a written file shows.
   */
  void share(FileChange change) {
    templates.shareAll(Bytes.utf8(change.path()), bindings);
    if (change.after() instanceof FileState.Content file && mayHavePlaceholders(file)) {
      templates.shareAll(file.data(), bindings);
    }
  }
}
