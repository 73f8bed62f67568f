package dev.ccontrol.replay.internal.files;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.internal.redact.FileSecrets;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TemporaryName;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  private static final FileState ABSENT = new FileState.Absent();

  private final FileTracker tracker;
  private final Disk disk;
  private final WatchedPaths watched;
  private final FileDigests digests;
  private final Templates templates;
  private final Tape tape;
  private final @Nullable String scope;
  private final SortedMap<Path, FileChange> changes = new TreeMap<>();
  private final SortedMap<Path, FileChange> due = new TreeMap<>();
  private final SortedMap<Path, String> problems = new TreeMap<>();
  private final Map<Path, List<FileSecrets.Value>> overwrittenSecrets = new HashMap<>();
  private final Map<Path, Optional<String>> obstacles = new HashMap<>();
  private final Map<Boolean, Map<String, List<FileState>>> statesByName = new HashMap<>();
  private Bindings bindings;

  /** Finds where the changes lie in this call, less those that the user ignores. */
  WritePlan(
      Call call,
      FileTracker tracker,
      WatchedPaths watched,
      FileDigests digests,
      Tape tape,
      List<FileChange> recorded,
      Bindings bindings) {
    this.tracker = tracker;
    this.disk = tracker.disk();
    this.watched = watched;
    this.digests = digests;
    this.templates = new Templates(tape, call);
    this.tape = tape;
    this.scope = call.scope();
    this.bindings = bindings;
    Path cwd = watched.boundaries().cwd();
    for (FileChange change : recorded) {
      Path path = TapePaths.resolve(change.path(), templates, bindings, cwd, tracker.host());
      if (path == null) {
        problems.put(
            cwd,
            "would get "
                + TerminalText.quote(change.path())
                + ", which is no plain path. A replay never follows .., and names that are not ASCII need LC_ALL=C.UTF-8");
      } else if (!watched.boundaries().isIgnored(path)) {
        admitMadeUpName(change.path());
        changes.put(path, change);
      }
    }
  }

  /**
   * A name that the program made up, as mktemp does, is made up anew for the replay. It may be
   * written, as long as it is new.
   */
  private void admitMadeUpName(String stored) {
    for (TemporaryName name : tape.meta().temporary()) {
      if (name.renew() == TemporaryName.Renew.ALWAYS
          && stored.startsWith("{{tmp:" + name.number())) {
        Path top =
            TapePaths.resolve(
                stored.split("/", 2)[0],
                templates,
                bindings,
                watched.boundaries().cwd(),
                tracker.host());
        if (top != null && watched.boundaries().isTemporary(top) && disk.status(top) == null) {
          watched.add(new PathNames.Name(top.toString(), ""));
        }
      }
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
              ? changes.entrySet().stream().allMatch(each -> isMade(each.getKey(), each.getValue()))
              : isLeftOver(path, !tracker.isFromThisRun(status)))) {
        made.add(path);
      }
    }
    return made;
  }

  private boolean isMade(Path path, FileChange change) {
    Disk.Status status = disk.status(path);
    return isExactly(path, status, change.after())
        || valuesIfLike(path, status, change.after()) != null;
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
          String problem = refusal(path, change);
          if (problem == null) {
            problem = plan(path, change, own.test(path));
          }
          if (problem != null) {
            problems.put(path, problem);
          }
        });
    if (!overwrittenSecrets.isEmpty()) {
      protectCredentials();
    }
    return this;
  }

  /** Returns why a path may not be written whatever is there, or null. */
  private @Nullable String refusal(Path path, FileChange change) {
    boolean isFolder =
        (change.after().equals(ABSENT) ? change.before() : change.after())
            instanceof FileState.Folder;
    if (watched.boundaries().isForbidden(path) || (isGit(path) && !isFolder)) {
      return "is in a .git folder or among ccontrol's own files, where a replay never writes";
    }
    if (!watched.covers(path, isFolder)) {
      return "is not in this call's folder or a path that it names, within the project or a temporary folder. To allow it, pass --watch with that path";
    }
    return obstacleAt(requireNonNull(path.getParent()), change.after().equals(ABSENT)).orElse(null);
  }

  private static boolean isGit(Path path) {
    return String.valueOf(path.getFileName()).equalsIgnoreCase(Boundaries.GIT);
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
          planned == null || removing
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
  private Disk.@Nullable Status statusOf(Path path) {
    for (Path above = path.getParent(); above != null; above = above.getParent()) {
      Disk.Status status = changes.containsKey(above) ? disk.status(above) : null;
      if (status != null && status.kind() != Disk.Kind.FOLDER) {
        return null;
      }
    }
    return disk.status(path);
  }

  /** Notes what has to be written at a path, or returns why nothing may be. */
  private @Nullable String plan(Path path, FileChange change, boolean own) {
    Disk.Status status = statusOf(path);
    FileState after = change.after();
    if (isExactly(path, status, after)) {
      if (after instanceof FileState.Content) {
        due.put(path, change); // Its permissions may still differ.
      }
      return null;
    }
    String difference = own ? null : differenceFrom(change.before(), path, status, after);
    boolean usersOwn = status != null && !tracker.isFromThisRun(status);
    List<FileSecrets.Value> values =
        difference == null && !usersOwn ? null : valuesIfLike(path, status, after);
    if (values != null && !values.isEmpty()) {
      // It differs only in its credentials, and the caller's are better than made-up ones.
      overwrittenSecrets.remove(path);
      return null;
    }
    if (difference != null && values == null) {
      if (change.shared() && !usersOwn) {
        // Another job has been here. Of calls that overlapped, the one that ended last saw the
        // outcome.
        FileTracker.SharedWrite other = tracker.sharedWrites().get(path);
        if (status != null
            && (other == null
                || !other.status().equals(status)
                || other.step() > tape.meta().step())) {
          return null;
        }
      } else if (!isLeftOver(path, usersOwn)) {
        return difference;
      }
    }
    if (status != null
        && status.kind() == Disk.Kind.FOLDER
        && !(after instanceof FileState.Folder)) {
      for (Path inside : disk.list(path)) {
        if (!changes.containsKey(inside)) {
          return "would be removed, but holds "
              + TerminalText.quote(inside.getFileName().toString())
              + ", which the recorded program did not remove";
        }
      }
    }
    due.put(path, change);
    return null;
  }

  /**
   * Returns whether a path holds what this tape writes there at some point, as after an earlier run
   * in the same folder. For what is older than this run, the scope's other tapes count too. Writing
   * over it destroys nothing, since a tape has it.
   */
  private boolean isLeftOver(Path path, boolean olderThanRun) {
    var tapes = new ArrayList<>(List.of(tape));
    if (olderThanRun && scope != null) {
      tracker.tapesOf(scope).forEach(stored -> tapes.add(stored.tape()));
    }
    Disk.Status status = disk.status(path);
    for (FileState state :
        statesByName
            .computeIfAbsent(olderThanRun, unused -> statesByName(tapes))
            .getOrDefault(nameOf(requireNonNull(changes.get(path))), List.of())) {
      List<FileSecrets.Value> values =
          isExactly(path, status, state) ? List.of() : valuesIfLike(path, status, state);
      if (values != null && status != null) {
        if (olderThanRun && !values.isEmpty()) {
          overwrittenSecrets.put(path, values);
        }
        return true;
      }
    }
    return false;
  }

  /** Other calls may have run in other folders, so only a path's last part is compared. */
  private static Map<String, List<FileState>> statesByName(List<Tape> tapes) {
    return tapes.stream()
        .flatMap(each -> each.exchanges().stream())
        .flatMap(exchange -> exchange.files().stream())
        .collect(
            Collectors.groupingBy(
                WritePlan::nameOf, Collectors.mapping(FileChange::after, Collectors.toList())));
  }

  private static String nameOf(FileChange change) {
    return change.path().substring(change.path().lastIndexOf('/') + 1);
  }

  private boolean isExactly(Path path, Disk.@Nullable Status status, FileState state) {
    if (status == null || state.equals(ABSENT)) {
      return status == null && state.equals(ABSENT);
    }
    if (state instanceof FileState.Link link) {
      return templates.expand(link.target(), bindings).equals(disk.linkTarget(path));
    }
    if (state instanceof FileState.Content file) {
      Bytes data = filledIn(file).data();
      return status.kind() == Disk.Kind.FILE
          && status.size() == data.length()
          && data.equals(disk.read(path));
    }
    return status.kind() == Disk.Kind.FOLDER || isGit(path);
  }

  /**
   * Returns a file's masked values if it is a tape's text but for credentials and folders, and else
   * null.
   */
  private @Nullable List<FileSecrets.Value> valuesIfLike(
      Path path, Disk.@Nullable Status status, FileState state) {
    return status != null
            && status.kind() == Disk.Kind.FILE
            && state instanceof FileState.Content file
            && file.data().indexOf('{', 0) >= 0
        ? digests.match(FileDigests.ofStored(file), path)
        : null;
  }

  /** Returns how a path differs from what the recording found there, or null. */
  private @Nullable String differenceFrom(
      FileState before, Path path, Disk.@Nullable Status status, FileState after) {
    if (status == null || before.equals(ABSENT)) {
      return status != null
          ? "is here and is not what the program wrote; move it away"
          : before.equals(ABSENT) ? null : FileMisses.GONE;
    }
    if (!(before instanceof FileState.Digest digest)) {
      return isExactly(path, status, before) ? null : FileMisses.CHANGED;
    }
    if (digest.equals(FileState.Digest.UNREAD)) {
      return "cannot be checked, since the recording had not read it before it changed. Record again with --watch and its folder";
    }
    List<FileSecrets.Value> values =
        status.kind() == Disk.Kind.FILE ? digests.match(digest, path) : null;
    if (values == null) {
      return FileMisses.CHANGED;
    }
    bindings = FileDigests.bind(digest, values, bindings);
    boolean unchecked = digest.value().equals(FileState.Digest.CREDENTIAL.value());
    if (!tracker.isFromThisRun(status) && (unchecked || !after.equals(ABSENT))) {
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
                path,
                change.after() instanceof FileState.Link link
                    ? new FileState.Link(templates.expand(link.target(), bindings))
                    : change.after() instanceof FileState.Content file
                        ? filledIn(file)
                        : change.after()));
    return states;
  }

  private FileState.Content filledIn(FileState.Content file) {
    return file.data().indexOf('{', 0) >= 0 && file.isText()
        ? file.withData(templates.expand(file.data(), bindings))
        : file;
  }

  /**
   * Binds, for the rest of the scope, the secrets and temporary names that the written files show.
   */
  void share() {
    for (FileChange change : due.values()) {
      templates.shareAll(Bytes.utf8(change.path()), bindings);
      if (change.after() instanceof FileState.Content file && file.isText()) {
        templates.shareAll(file.data(), bindings);
      }
    }
  }
}
