package dev.ccontrol.replay.internal.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Arranges the files of a scratch folder so that a scope's real programs can run there again, and
 * find what they found when they were recorded. Nothing outside that folder is changed. Not
 * thread-safe.
 */
public final class ScratchTree {
  private static final FileState ABSENT = new FileState.Absent();
  private static final FileState.Content EMPTY = new FileState.Content(Bytes.EMPTY);

  private final Path root;
  private final FileTracker tracker;
  private final Disk disk;

  /** What earlier calls wrote, by digest. A script may have moved or copied it since. */
  private final Map<String, FileState.Content> contents = new HashMap<>();

  /** The digests of all that any of the scope's calls leaves at each path. */
  private final Map<Path, Set<FileState.Digest>> outputs = new HashMap<>();

  /** The recorded digest of each file that an earlier call's real program has now written. */
  private final Map<Path, String> remade = new HashMap<>();

  /** The files that were cleared away although they held just what a call is to write. */
  private final Map<Path, FileState> cleared = new HashMap<>();

  private final Set<Path> fromTapes = new HashSet<>();

  /** The tracker's project must lie in the root. */
  public ScratchTree(Path root, FileTracker tracker) {
    this.root = root;
    this.tracker = tracker;
    this.disk = tracker.disk();
    contents.put(FileDigests.ofStored(EMPTY).value(), EMPTY);
  }

  /** Returns a tape's files, as they lie for a call that runs its program in the scratch folder. */
  public TapeFiles of(Tape tape, Call call, Bindings bindings) {
    return new TapeFiles(tape, call, bindings);
  }

  /** Returns whether a path is, or is reached through, something that was taken from a tape. */
  public boolean isFromTape(Path path) {
    for (Path each = path; each != null; each = each.getParent()) {
      if (fromTapes.contains(tracker.host().realPath(each))
          || (each.getParent() != null
              && fromTapes.contains(
                  tracker.host().realPath(each.getParent()).resolve(each.getFileName())))) {
        return true;
      }
    }
    return false;
  }

  private boolean isInside(Path path) {
    return path.startsWith(root)
        && !path.equals(root)
        && tracker.host().realPath(requireNonNull(path.getParent())).equals(path.getParent());
  }

  private void put(Path path, FileState state) {
    if (isInside(path)) {
      if (state.equals(ABSENT) && disk.linkTarget(path) == null) {
        disk.list(path).forEach(inside -> put(inside, ABSENT));
      }
      disk.write(new TreeMap<>(Map.of(path, state)), Set.of());
    }
  }

  /** Makes a folder, unless something is there. */
  private void makeFolder(Path folder, boolean ownerOnly) {
    if (disk.status(folder) == null) {
      put(folder, new FileState.Folder(ownerOnly ? 0700 : FileState.USUAL_MODE));
    }
  }

  /** The files of one tape. */
  public final class TapeFiles {
    private final Call call;
    private final Templates templates;
    private final Bindings bindings;
    private final CallFiles files;
    private final Boundaries boundaries;
    private final SortedMap<Path, FileChange> changes = new TreeMap<>();
    private final SortedMap<Path, FileState.Digest> needed = new TreeMap<>();

    private TapeFiles(Tape tape, Call call, Bindings bindings) {
      this.call = call;
      this.templates = new Templates(tape, call);
      this.bindings = bindings;
      this.files = tracker.of(call);
      this.boundaries = files.watched().boundaries();
      requireNonNullElse(tape.meta().reads(), Map.<String, FileState.Digest>of())
          .forEach((stored, digest) -> locate(stored).ifPresent(path -> needed.put(path, digest)));
      for (FileChange change : FileChanges.of(tape.exchanges())) {
        locate(change.path()).ifPresent(path -> changes.put(path, change));
      }
      changes.forEach(
          (path, change) -> {
            if (change.before() instanceof FileState.Digest digest
                && !change.is(FileChange.Mark.SHARED)) {
              needed.putIfAbsent(path, digest);
            }
          });
    }

    /** Returns where a path of the tape lies, unless it is ignored or no replay would touch it. */
    public Optional<Path> locate(String stored) {
      return Optional.ofNullable(
              TapePaths.resolve(stored, templates, bindings, boundaries.cwd(), tracker.host()))
          .filter(path -> !boundaries.isIgnored(path) && !boundaries.isForbidden(path));
    }

    /** Returns the paths that the call names, reads or changes. */
    public Set<Path> paths() {
      var paths = new HashSet<>(files.watched().namedInLaunch());
      paths.addAll(needed.keySet());
      paths.addAll(changes.keySet());
      return paths;
    }

    /** Returns a path outside the scratch folder that the program changes, as the tape has it. */
    public Optional<String> changeOutside() {
      return changes.entrySet().stream()
          .filter(
              each ->
                  !each.getKey().startsWith(root) && !each.getValue().path().startsWith("{{tmp:"))
          .map(each -> each.getValue().path())
          .findFirst();
    }

    /** Takes back what an earlier run of the call has left, as far as the tape tells how it was. */
    public void rewind() {
      for (Path path : new TreeSet<>(changes.keySet()).descendingSet()) {
        FileChange change = requireNonNull(changes.get(path));
        if (change.after() instanceof FileState.Content file) {
          outputs.computeIfAbsent(path, unused -> new HashSet<>()).add(FileDigests.ofStored(file));
        }
        if (!path.startsWith(boundaries.project())) {
          continue;
        }
        if (change.before().equals(ABSENT)) {
          clear(path, change.after());
        } else if (!(change.before() instanceof FileState.Digest) && disk.status(path) == null) {
          restore(path, change.before());
        }
      }
    }

    /** A tape does not list the new folders that hold new files, so those go if they are empty. */
    private void clear(Path path, FileState after) {
      Disk.Status status = disk.status(path);
      if (status == null) {
        return;
      }
      if (after instanceof FileState.Content file && has(path, FileDigests.ofStored(file))) {
        Optional.ofNullable(disk.read(path))
            .ifPresent(
                data ->
                    cleared.put(
                        path,
                        new FileState.Content(data, status.executable(), status.permissions())));
      }
      put(path, ABSENT);
      for (Path above = requireNonNull(path.getParent());
          isInside(above)
              && !boundaries.cwd().startsWith(above)
              && !boundaries.project().startsWith(above)
              && disk.list(above).isEmpty();
          above = requireNonNull(above.getParent())) {
        put(above, ABSENT);
      }
    }

    /**
     * Brings back the files that were cleared away as this call's output, and returns whether there
     * were any. A tape cannot tell a new file from one that the program found and wrote unchanged,
     * as {@code chmod} or a formatter does.
     */
    public boolean bringBackCleared() {
      boolean any = false;
      for (Path path : changes.keySet()) {
        FileState old = cleared.remove(path);
        if (old != null) {
          put(path, old);
          any = true;
        }
      }
      return any;
    }

    /**
     * Does what the script or test must have done before the call, as far as the tapes tell.
     *
     * @return why the call cannot be run, if a file that it needs cannot be had
     */
    public Optional<String> prepare() {
      makeFolders();
      changes.forEach(
          (path, change) -> {
            if (change.before().equals(ABSENT)
                && !change.is(FileChange.Mark.SHARED)
                && change.after() instanceof FileState.Content file
                && !needed.containsKey(path)
                && !isRemade(path, FileDigests.ofStored(file))) {
              put(path, ABSENT);
            }
          });
      for (Map.Entry<Path, FileState.Digest> each : needed.entrySet()) {
        Path path = each.getKey();
        FileState.Content known = contents.get(each.getValue().value());
        if (isRemade(path, each.getValue()) || has(path, each.getValue())) {
          continue;
        }
        if (known != null && isInside(path) && (!known.equals(EMPTY) || !isUsers(path))) {
          fromTapes.add(path);
          put(path, known);
        } else if (!isUsers(path)) {
          return Optional.of(
              "it needs "
                  + TapePaths.shown(path, call, boundaries.cwd())
                  + " as it was before the call, and no tape holds that");
        }
      }
      return Optional.empty();
    }

    /** Returns whether a file is the user's own. If that has changed, the call has drifted. */
    private boolean isUsers(Path path) {
      return disk.status(path) != null
          && !remade.containsKey(path)
          && !fromTapes.contains(path)
          && outputs.getOrDefault(path, Set.of()).stream().noneMatch(digest -> has(path, digest));
    }

    /**
     * Makes the folders that the call's paths lie in. A named folder itself is made only if it is a
     * temporary name or a flag's value, since {@code cp -r a b} does otherwise if {@code b} exists.
     */
    private void makeFolders() {
      makeFolder(boundaries.cwd(), !boundaries.cwd().startsWith(boundaries.project()));
      Set<Path> named = files.watched().namedInLaunch();
      for (String name : bindings.temporary().values()) {
        Path path = Path.of(name);
        if (named.stream().anyMatch(each -> each.startsWith(path))
            && !needed.containsKey(path)
            && !changes.containsKey(path)) {
          makeFolder(path, true);
        }
      }
      for (Path path : named) {
        if (changes.keySet().stream().anyMatch(each -> each.startsWith(path))) {
          Path folder =
              changes.containsKey(path)
                      || files.watched().namedBy(path).isEmpty()
                      || files.watched().namedBy(path).matches("-[rRapqv]+")
                  ? requireNonNull(path.getParent())
                  : path;
          if (changes.keySet().stream().noneMatch(folder::startsWith)) {
            makeFolder(folder, false);
          }
        }
      }
    }

    private boolean has(Path path, FileState.Digest digest) {
      Disk.Status status = disk.status(path);
      return status != null
          && status.kind() == Disk.Kind.FILE
          && (digest.equals(FileState.Digest.UNREAD)
              || files.digests().match(digest, path) != null);
    }

    /**
     * Returns whether a file is what an earlier call's real program has just written, where the
     * recording had what that call wrote then. The two may differ, as by a date.
     */
    private boolean isRemade(Path path, FileState.Digest recorded) {
      return recorded.value().equals(remade.get(path)) && disk.status(path) != null;
    }

    /**
     * Returns whether the call was given a file that an earlier call of this run had made again.
     */
    public boolean wasRemade(Path path) {
      return needed.containsKey(path) && needed.get(path).value().equals(remade.get(path));
    }

    /** Takes note of how the files are, just before the real program starts. */
    public FileWatch watch(Call running) {
      return tracker.of(running).watch();
    }

    /** Notes that the real program has run. */
    public void ran() {
      changes.forEach(
          (path, change) -> {
            remade.remove(path);
            if (change.after() instanceof FileState.Content file) {
              remade.put(path, FileDigests.ofStored(file).value());
              contents.put(FileDigests.ofStored(file).value(), filledIn(file));
            }
          });
    }

    /** Writes the recorded files, in place of a real program that does not run. */
    public void standIn() {
      changes.forEach((path, change) -> restore(path, change.after()));
      ran();
    }

    private void restore(Path path, FileState state) {
      if (state instanceof FileState.Link link) {
        fromTapes.add(path);
        put(path, new FileState.Link(templates.expand(link.target(), bindings)));
      } else if (!Boundaries.isGit(path) || state instanceof FileState.Folder) {
        if (state instanceof FileState.Content) {
          fromTapes.add(path);
        }
        put(path, state instanceof FileState.Content file ? filledIn(file) : state);
      }
    }

    private FileState.Content filledIn(FileState.Content file) {
      return file.isText() ? file.withData(templates.expand(file.data(), bindings)) : file;
    }
  }
}
