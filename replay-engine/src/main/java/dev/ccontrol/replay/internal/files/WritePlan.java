package dev.ccontrol.replay.internal.files;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.redact.FileSecrets;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks some recorded changes against the disk, and decides what to write. Nothing is written
 * here.
 */
final class WritePlan {

  private final FileTracker tracker;
  private final Disk disk;
  private final int step;
  private final Boundaries boundaries;
  private final RecordedStates recorded;
  private final Destinations destinations;
  private final SortedMap<Path, FileChange> changes;
  private final SortedMap<Path, FileChange> due = new TreeMap<>();
  private final SortedMap<Path, String> problems = new TreeMap<>();

  /** Files that keep the caller's content, and only get the recorded permissions. */
  private final Map<Path, FileState> kept = new HashMap<>();

  /**
   * The masked values in the files that were here before this run, and are written over or removed.
   */
  private final Map<Path, List<FileSecrets.Value>> overwrittenSecrets = new HashMap<>();

  WritePlan(
      Call call,
      FileTracker tracker,
      WatchedPaths watched,
      FileDigests digests,
      Tape tape,
      List<FileChange> changes,
      Bindings bindings) {
    Path cwd = watched.boundaries().cwd();
    this.tracker = tracker;
    this.disk = tracker.disk();
    this.boundaries = watched.boundaries();
    this.step = tape.meta().step();
    this.recorded = new RecordedStates(call, tracker, digests, tape, bindings);
    this.destinations =
        new Destinations(watched, disk, tape, changes, stored -> recorded.resolve(stored, cwd));
    this.changes = destinations.changes();
    for (String path : destinations.unusable()) {
      problems.put(
          cwd,
          "would get "
              + TerminalText.quote(path)
              + ", which is no plain path. A replay never follows .., and names that are not ASCII need LC_ALL=C.UTF-8");
    }
  }

  /** Returns what stands in the way, by path. */
  SortedMap<Path, String> problems() {
    return problems;
  }

  /** Returns the changes that still have to be made. */
  SortedMap<Path, FileChange> due() {
    return due;
  }

  Set<Path> dueWith(FileChange.Mark mark) {
    return due.entrySet().stream()
        .filter(each -> each.getValue().is(mark))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /**
   * Returns those of the paths that an earlier run of the changes has left as they are now. A path
   * that is gone counts only if all changes have been made.
   */
  Set<Path> alreadyMade(Set<Path> paths) {
    var made = new HashSet<Path>();
    for (Path path : paths) {
      FileChange change = changes.get(path);
      Disk.Status status = disk.status(path);
      if (change != null
          && (status == null
              ? allMade()
              : recorded.valuesIfLeftOver(path, status, change) != null)) {
        made.add(path);
      }
    }
    return made;
  }

  private boolean allMade() {
    return changes.entrySet().stream()
        .allMatch(
            each ->
                recorded.valuesIfLike(
                        each.getKey(), disk.status(each.getKey()), each.getValue().after())
                    != null);
  }

  /**
   * Checks every path.
   *
   * @param own tells the paths that this very call's replay has written, and that are unchanged
   *     since
   */
  WritePlan checked(Predicate<Path> own) {
    changes.forEach(
        (path, change) -> {
          String problem = destinations.refusal(path, change);
          if (problem == null) {
            problem = plan(path, change, own.test(path));
          }
          if (problem != null) {
            problems.put(path, problem);
          }
        });
    if (overwrittenSecrets.values().stream().anyMatch(values -> !values.isEmpty())) {
      protectCredentials();
    }
    return this;
  }

  /** Notes what has to be written at a path, or returns why nothing may be. */
  private @Nullable String plan(Path path, FileChange change, boolean own) {
    Disk.Status status = destinations.statusOf(path);
    FileState after = change.after();
    if (recorded.isExactly(path, status, after)) {
      if (after instanceof FileState.Content
          || (after instanceof FileState.Folder
              && requireNonNull(status).kind() == Disk.Kind.FOLDER)) {
        due.put(path, change); // Its permissions may still differ.
      }
      return null;
    }
    String difference = own ? null : differenceFrom(change.before(), path, status, after);
    boolean usersOwn = status != null && !tracker.isFromThisRun(status);
    List<FileSecrets.Value> values =
        difference == null && !usersOwn ? null : recorded.valuesIfLike(path, status, after);
    if (values != null && !values.isEmpty()) {
      // It differs only in its credentials, and the caller's are better than made-up ones.
      overwrittenSecrets.remove(path);
      Bytes content = disk.read(path);
      if (content != null && after instanceof FileState.Content file) {
        due.put(path, change);
        kept.put(path, file.withData(content));
      }
      return null;
    }
    if (difference != null && values == null) {
      if (change.is(FileChange.Mark.SHARED) && !usersOwn) {
        // Another job has been here. Of calls that overlapped, the one that ended last saw the
        // outcome.
        FileTracker.SharedWrite other = tracker.sharedWrites().get(path);
        if (status != null
            && (other == null || !other.status().equals(status) || other.step() > step)) {
          return null;
        }
      } else {
        List<FileSecrets.Value> leftOver =
            status == null ? null : recorded.valuesIfLeftOver(path, status, change);
        if (leftOver == null) {
          return difference;
        }
        overwrittenSecrets.put(path, usersOwn ? leftOver : List.of());
      }
    }
    if (status != null
        && status.kind() == Disk.Kind.FOLDER
        && !(after instanceof FileState.Folder)) {
      for (Path inside : disk.list(path)) {
        if (!changes.containsKey(inside)) {
          return Boundaries.isGit(path)
              ? "is a real repository, which a replay never removes"
              : "would be removed, but holds "
                  + TerminalText.quote(inside.getFileName().toString())
                  + ", which is not on the tape";
        }
      }
    }
    due.put(path, change);
    return null;
  }

  /** Returns how a path differs from what the recording found there, or null. */
  private @Nullable String differenceFrom(
      FileState before, Path path, Disk.@Nullable Status status, FileState after) {
    if (status == null || before instanceof FileState.Absent) {
      return status != null
          ? "is here and is not what the program wrote; move it away"
          : before instanceof FileState.Absent ? null : FileMisses.GONE;
    }
    if (!(before instanceof FileState.Digest digest)) {
      return recorded.isExactly(path, status, before) ? null : FileMisses.CHANGED;
    }
    if (digest.value().equals(FileState.Digest.UNREAD.value())) {
      return "cannot be checked, since the recording had not read it before it changed. Record again with --watch and its folder";
    }
    List<FileSecrets.Value> values = recorded.bindIfMatching(path, status, digest);
    if (values == null) {
      return FileMisses.CHANGED;
    }

    boolean unchecked = digest.value().equals(FileState.Digest.CREDENTIAL.value());
    // A script makes its temporary files before it runs `ccontrol play`.
    boolean mayGo =
        after instanceof FileState.Absent
            && !unchecked
            && boundaries.isTemporary(path)
            && !path.startsWith(boundaries.project());
    if (!tracker.isFromThisRun(status) && !mayGo) {
      if (unchecked && !isOnly(values, path)) {
        return "held a secret when it was recorded, so it cannot be told from another file of yours";
      }
      overwrittenSecrets.put(path, values);
    }
    return null;
  }

  private boolean isOnly(List<FileSecrets.Value> values, Path file) {
    Bytes content = disk.read(file);
    return values.size() == 1
        && content != null
        && content
            .text()
            .replace(values.get(0).text(), "")
            .lines()
            .allMatch(line -> line.isBlank() || line.startsWith("-----"));
  }

  /**
   * A digest does not tell one credential from another. So one that was here before this run must
   * survive in what is written.
   */
  private void protectCredentials() {
    List<String> written =
        states().values().stream()
            .map(state -> state instanceof FileState.Content file ? file.data().text() : "")
            .toList();
    overwrittenSecrets.forEach(
        (path, values) -> {
          if (values.stream()
              .anyMatch(
                  value ->
                      value.isRealCredential()
                          && written.stream().noneMatch(text -> text.contains(value.text())))) {
            problems.put(
                path,
                "holds a credential that the replay would destroy; move it away, or make it within the run");
          }
        });
  }

  /** Returns what to write, with the placeholders filled in. */
  SortedMap<Path, FileState> states() {
    var states = new TreeMap<Path, FileState>();
    due.forEach(
        (path, change) ->
            states.put(
                path, kept.containsKey(path) ? kept.get(path) : recorded.filledIn(change.after())));
    return states;
  }

  /**
   * Binds, for the rest of the scope, the secrets and temporary names that the written files show.
   */
  void share() {
    due.entrySet().stream()
        .filter(each -> !kept.containsKey(each.getKey()))
        .forEach(each -> recorded.share(each.getValue()));
  }
}
