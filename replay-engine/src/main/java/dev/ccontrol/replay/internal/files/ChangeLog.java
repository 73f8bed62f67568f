package dev.ccontrol.replay.internal.files;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.files.FolderIndex.Entry;
import dev.ccontrol.replay.internal.files.TreeComparer.Difference;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns the differences that are one program's doing into a tape's changes, with absolute paths.
 * Not thread-safe.
 */
final class ChangeLog {
  private static final FileState ABSENT = new FileState.Absent();

  /** A change of the exchange that is under way, as first and last seen. */
  private record Pending(
      Difference first, Difference last, Set<FileChange.Mark> marks, boolean open) {
    /** Returns whether the program has opened a file, and has yet to write it. */
    boolean isUnfinished() {
      return open && Bytes.EMPTY.equals(last.content());
    }
  }

  private final Call call;
  private final Path cwd;
  private final FileDigests digests;
  private final Map<Path, FileState.Digest> given;
  private final Map<Path, Pending> pending = new TreeMap<>();
  private final Set<String> changed = new HashSet<>();
  private final Set<String> leftOut = new HashSet<>();

  /**
   * The paths that were seen while the program did not have them open. The others are its own
   * working files if they end up removed.
   */
  private final Set<String> seenClosed = new HashSet<>();

  /**
   * Written again with what they held. They are taken for the output of an earlier run, which a
   * replay need not find.
   */
  private final Set<String> rewritten = new HashSet<>();

  /** Why paths could not be stored. */
  private final Map<String, String> refusals = new TreeMap<>();

  private long bytes;

  ChangeLog(Call call, Path cwd, FileDigests digests, Map<Path, FileState.Digest> given) {
    this.call = call;
    this.cwd = cwd;
    this.digests = digests;
    this.given = given;
  }

  void add(Difference difference, Set<FileChange.Mark> marks, boolean openInProgram) {
    pending.merge(
        difference.path(),
        new Pending(difference, difference, marks, openInProgram),
        (old, later) -> new Pending(old.first, difference, marks, openInProgram));
    if (!openInProgram && difference.now() != null) {
      seenClosed.add(difference.path().toString());
    }
  }

  /** Keeps a path off the tape altogether. */
  void leaveOut(Path path) {
    pending.remove(path);
    leftOut.add(path.toString());
  }

  boolean isPending(Path path) {
    return pending.containsKey(path);
  }

  boolean isEmpty() {
    return pending.isEmpty() && changed.isEmpty();
  }

  /** Returns the changes since the last exchange ended. */
  List<FileChange> endExchange(boolean last) {
    if (pending.isEmpty()) {
      return List.of();
    }
    var changes = new ArrayList<FileChange>();
    pending.forEach(
        (path, change) -> {
          if ((change.first.before() != null || change.last.now() != null)
              && !leftOut.contains(path.toString())
              && (last || !change.isUnfinished())) {
            add(path, change, changes);
          }
        });
    pending.values().removeIf(change -> last || !change.isUnfinished());
    changes.stream()
        .filter(change -> change.before().equals(FileState.Digest.UNREAD))
        .findFirst()
        .ifPresent(
            change ->
                call.warn(
                    "unread",
                    TapePaths.shown(Path.of(change.path()), call, cwd)
                        + " changed before it had been read, as only part of a large tree is read ahead. A replay cannot check it, and will miss. Record again with --watch and its folder"));
    return changes;
  }

  private void add(Path path, Pending change, List<FileChange> changes) {
    String name = path.toString();
    Entry before = change.first.before();
    Entry now = change.last.now();
    Bytes content = change.last.content();
    boolean isFile = now != null && kindOf(now) == Disk.Kind.FILE;
    boolean same =
        before != null
            && now != null
            && kindOf(before) == kindOf(now)
            && (isFile
                ? content != null && content.equals(change.first.oldContent())
                : Objects.equals(before.linkTarget, now.linkTarget));
    if (same
        && (kindOf(requireNonNull(now)) == Disk.Kind.FOLDER || changed.contains(name))
        && requireNonNull(before).status.permissions()
            == requireNonNull(now).status.permissions()) {
      return;
    }
    bytes += isFile ? requireNonNull(now).status.size() : 0;
    if (name.indexOf('\ufffd') >= 0) {
      refusals.put(name, "its name is not UTF-8, or Java was started without LC_ALL=C.UTF-8");
    } else if (isFile && bytes > FileState.MAX_BYTES) {
      bytes -= requireNonNull(now).status.size();
      refusals.put(name, "with it, the call's files are over the limit of 32 MiB");
    } else if (isFile && content == null) {
      refusals.put(name, "it cannot be read");
    } else {
      if (changed.add(name) && same) {
        rewritten.add(name);
      } else {
        rewritten.remove(name);
      }
      FileState after =
          now == null
              ? ABSENT
              : content != null && isFile
                  ? new FileState.Content(
                      digests.storable(path, content), now.status.executable(), modeOf(now, before))
                  : stateOf(now, before);
      if (now != null) {
        call.folders().learner().wrote(Bytes.utf8(name));
      }
      if (after instanceof FileState.Content file && file.isText()) {
        call.folders().learner().wrote(file.data());
      }
      changes.add(
          new FileChange(
              name,
              before == null ? ABSENT : stateBefore(before, change.first.oldContent()),
              after,
              change.marks));
    }
  }

  /** A worktree or submodule has a file named .git, which points into the real one. */
  private static Disk.Kind kindOf(Entry entry) {
    return Boundaries.isGit(entry.path) ? Disk.Kind.FOLDER : entry.status.kind();
  }

  private static FileState stateOf(Entry entry, @Nullable Entry earlier) {
    return kindOf(entry) == Disk.Kind.FOLDER
        ? new FileState.Folder(modeOf(entry, earlier))
        : new FileState.Link(Objects.toString(entry.linkTarget, ""));
  }

  /**
   * Permissions are stored if the program changed them, or they are not those of the usual umask,
   * 022.
   */
  private static int modeOf(Entry entry, @Nullable Entry earlier) {
    int mode = entry.status.permissions();
    boolean changed =
        earlier != null
            && !earlier.isSkimmed()
            && (earlier.status.permissions() & 0666) != (mode & 0666);
    boolean usual = mode == 0644 || mode == 0755 || Boundaries.isGit(entry.path);
    return usual && !changed ? FileState.USUAL_MODE : mode;
  }

  private static FileChange touched(FileChange change) {
    var marks = new HashSet<>(change.marks());
    marks.add(FileChange.Mark.TOUCHED);
    return new FileChange(change.path(), ABSENT, change.after(), marks);
  }

  private FileState stateBefore(Entry entry, @Nullable Bytes content) {
    if (kindOf(entry) != Disk.Kind.FILE) {
      return stateOf(entry, null);
    }
    return content != null
        ? digests.of(entry.path, content)
        : given.getOrDefault(entry.path, FileState.Digest.UNREAD);
  }

  Tape completed(Tape tape) {
    refusals.keySet().removeAll(leftOut);
    if (!refusals.isEmpty()) {
      var refusal = refusals.entrySet().iterator().next();
      String name =
          TerminalText.visible(
              call.mask(
                  refusal.getKey().startsWith(cwd + "/")
                      ? refusal.getKey().substring(cwd.toString().length() + 1)
                      : refusal.getKey()));
      throw new ReplayException(
          ErrorCode.E_IO,
          call.launch().programName()
              + " wrote "
              + name
              + ", which cannot be put on a tape: "
              + refusal.getValue()
              + ". No tape is written. To leave that file or its folder off the tape, pass --ignore-files with its name.");
    }
    var reads = new HashMap<String, FileState.Digest>();
    given.forEach((path, digest) -> reads.put(path.toString(), digest));
    reads.keySet().removeAll(rewritten);
    Set<String> lasting =
        FileChanges.of(tape.exchanges()).stream().map(FileChange::path).collect(Collectors.toSet());
    var exchanges = new ArrayList<Exchange>(tape.exchanges().size());
    for (Exchange exchange : tape.exchanges()) {
      exchanges.add(
          exchange.files().isEmpty()
              ? exchange
              : exchange.withFiles(kept(exchange.files(), lasting)));
    }
    return tape.withExchanges(exchanges).withMeta(tape.meta().toBuilder().reads(reads).build());
  }

  /**
   * A new folder goes without saying if something is made in it. So the tape is the same whether or
   * not the folder was there before.
   */
  private List<FileChange> kept(List<FileChange> changes, Set<String> lasting) {
    var kept = new TreeMap<String, FileChange>();
    for (FileChange change : changes) {
      String path = change.path();
      if (!leftOut.contains(path) && (lasting.contains(path) || seenClosed.contains(path))) {
        kept.put(path, rewritten.contains(path) ? touched(change) : change);
      }
    }
    return kept.values().stream()
        .filter(
            change -> {
              String inside = kept.ceilingKey(change.path() + "/");
              return !(change.before().equals(ABSENT)
                  && change.after().equals(new FileState.Folder(FileState.USUAL_MODE))
                  && inside != null
                  && inside.startsWith(change.path() + "/"));
            })
        .toList();
  }
}
