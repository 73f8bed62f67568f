package dev.ccontrol.replay.internal.files;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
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
import org.jspecify.annotations.Nullable;

/** Makes the changes to files that one call's tapes have, exchange by exchange. Not thread-safe. */
public final class FileReplay {
  private final Call call;
  private final FileTracker tracker;
  private final Disk disk;
  private final CallFiles files;
  private final InputPaths input;

  /** The changes that have been played, by their path on the tape. */
  private final Map<String, List<FileChange>> played = new HashMap<>();

  /** What each written path was before this call, and how it was left. */
  private final SortedMap<Path, FileState> original = new TreeMap<>();

  private final Map<Path, Optional<Disk.Status>> left = new HashMap<>();
  private final Set<Path> inPlace = new HashSet<>();
  private @Nullable TapeEntry last;
  private @Nullable TapeEntry plannedFor;
  private @Nullable WritePlan plan;

  FileReplay(Call call, FileTracker tracker, CallFiles files) {
    this.call = call;
    this.tracker = tracker;
    this.disk = tracker.disk();
    this.files = files;
    this.input = new InputPaths(call.launch().onTerminal());
  }

  /** Takes note of input, which may name paths. */
  public void sent(Bytes data) {
    input.add(data);
  }

  /** Forgets what has been checked, since the caller may have changed files meanwhile. */
  public void lookAgain() {
    plannedFor = null;
  }

  /** Returns why an exchange's files cannot be written now, or null if they can. */
  public @Nullable TapeMissException refusal(TapeEntry entry, Bindings bindings) {
    WritePlan checked = planFor(entry, bindings);
    SortedMap<Path, String> problems = files.descriptors().problems(unplayed(entry));
    if (checked != null) {
      problems.putAll(checked.problems());
    }
    return problems.isEmpty()
        ? null
        : FileMisses.conflict(
            call, entry.stored().id(), problems, files.watched().boundaries().cwd());
  }

  /** Writes an exchange's files, or throws the miss that says why none can be. */
  public void play(TapeEntry entry, Bindings bindings) {
    TapeMissException refusal = refusal(entry, bindings);
    if (refusal != null) {
      throw refusal;
    }
    WritePlan checked = planFor(entry, bindings);
    if (checked != null) {
      write(checked, entry);
      List<FileChange> changes = unplayed(entry);
      files.descriptors().write(changes, entry.tape(), bindings);
      changes.forEach(
          change -> played.computeIfAbsent(change.path(), path -> new ArrayList<>()).add(change));
    }
    if (last == null) {
      files.descriptors().consume(entry.tape());
    }
    last = entry;
    plannedFor = null;
  }

  private @Nullable WritePlan planFor(TapeEntry entry, Bindings bindings) {
    if (plannedFor != entry) {
      List<FileChange> changes = FileChanges.joined(unplayed(entry));
      plannedFor = entry;
      plan =
          changes.isEmpty()
              ? null
              : newPlan(entry.tape(), changes, bindings).checked(this::isAsLeft);
    }
    return plan;
  }

  private WritePlan newPlan(Tape tape, List<FileChange> changes, Bindings bindings) {
    files.watched().addInput(input.take(), Set.of());
    return new WritePlan(
        call,
        tracker,
        files.watched(),
        files.digests(),
        tape,
        changes.stream().filter(change -> FileChanges.descriptorOf(change) == 0).toList(),
        bindings);
  }

  /**
   * On a move to another tape, its earlier exchanges may have changes that the first tape lacked.
   */
  private List<FileChange> unplayed(TapeEntry entry) {
    if (last == null
        || (last.stored().id().equals(entry.stored().id()) && last.index() + 1 == entry.index())
        || call.rules().order() == MatchOrder.ANY) {
      return entry.exchange().files();
    }
    var changes = new ArrayList<FileChange>();
    for (Exchange exchange : entry.tape().exchanges().subList(0, entry.index() + 1)) {
      for (FileChange change : exchange.files()) {
        if (played.getOrDefault(change.path(), List.of()).stream()
            .noneMatch(done -> done.after().equals(change.after()))) {
          changes.add(change);
        }
      }
    }
    return changes;
  }

  private void write(WritePlan checked, TapeEntry entry) {
    SortedMap<Path, FileState> states = checked.states();
    boolean mayGoOn = entry.exchange().exit() == null;
    if (mayGoOn) {
      states.keySet().forEach(this::rememberOriginal);
    }
    checked.share();
    tracker.replaying(states.keySet());
    Set<Path> marked = checked.dueWith(FileChange.Mark.IN_PLACE);
    inPlace.addAll(marked);
    disk.write(states, marked);
    // make would run the recipe again for a file that is left alone with its old time.
    (call.environment().containsKey("MAKELEVEL")
            ? states.keySet()
            : checked.dueWith(FileChange.Mark.TOUCHED))
        .stream()
            .filter(path -> states.get(path) instanceof FileState.Content)
            .forEach(disk::touch);
    if (mayGoOn) {
      states.keySet().forEach(path -> left.put(path, Optional.ofNullable(disk.status(path))));
    }
    checked
        .due()
        .forEach(
            (path, change) -> {
              Disk.Status status = change.is(FileChange.Mark.SHARED) ? disk.status(path) : null;
              if (status != null) {
                tracker
                    .sharedWrites()
                    .put(path, new FileTracker.SharedWrite(status, entry.tape().meta().step()));
              }
            });
  }

  /** Also remembers the missing folders above a path, which writing it makes. */
  private void rememberOriginal(Path path) {
    Disk.Status status = disk.status(path);
    if (original.containsKey(path) && isAsLeft(path)) {
      return;
    }
    if (status == null) {
      original.put(path, new FileState.Absent());
      if (disk.status(requireNonNull(path.getParent())) == null) {
        rememberOriginal(path.getParent());
      }
    } else if (status.kind() == Disk.Kind.FOLDER) {
      original.put(path, new FileState.Folder(status.permissions()));
    } else {
      String target = disk.linkTarget(path);
      Bytes content = target == null ? disk.read(path) : null;
      if (target != null || content != null) {
        original.put(
            path,
            content == null
                ? new FileState.Link(requireNonNull(target))
                : new FileState.Content(content, status.executable(), status.permissions()));
      }
    }
  }

  private boolean isAsLeft(Path path) {
    return Optional.ofNullable(disk.status(path)).equals(left.get(path));
  }

  /**
   * Takes back what has been written, since the real program is about to do it all again. What the
   * caller has changed since stays.
   */
  public void undo() {
    var states = new TreeMap<Path, FileState>();
    new TreeMap<>(original)
        .descendingMap()
        .forEach(
            (path, state) -> {
              Disk.Status status = disk.status(path);
              boolean isFolder = status != null && status.kind() == Disk.Kind.FOLDER;
              if (isFolder
                  ? disk.list(path).stream()
                      .allMatch(inside -> states.get(inside) instanceof FileState.Absent)
                  : isAsLeft(path)) {
                states.put(path, state);
              }
            });
    if (!states.isEmpty()) {
      tracker.replaying(states.keySet());
      disk.write(states, inPlace);
    }
    original.clear();
  }

  /** Returns those of the paths that are as a whole replay of this tape leaves them. */
  Set<Path> leftAsRecorded(Tape tape, Bindings bindings, Set<Path> paths) {
    return newPlan(tape, FileChanges.of(tape.exchanges()), bindings).alreadyMade(paths);
  }
}
