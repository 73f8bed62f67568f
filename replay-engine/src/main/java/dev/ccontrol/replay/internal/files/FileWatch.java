package dev.ccontrol.replay.internal.files;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.files.TreeComparer.Difference;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the files of one call while its real program runs, and decides when to look and whose
 * doing a change is. Thread-safe.
 */
public final class FileWatch {
  /**
   * Input or output in larger pieces is a stream in full flow, at which no caller stops to look at
   * files.
   */
  private static final int STREAMING_BYTES = 4096;

  /**
   * So many looks before output are made in each exchange. Further ones may take a fifth of the
   * time.
   */
  private static final int FREE_LOOKS = 16;

  private static final int PAUSE_PER_LOOK = 4;

  /** A file that changed this shortly before the call may have a writer that is still at it. */
  private static final long RECENT_NANOS = 1_000_000_000L;

  /** How long such a file is watched after the program has ended. */
  private static final long LINGER_MILLIS = 300;

  private final Call call;
  private final FileTracker tracker;
  private final Disk disk;
  private final WatchedPaths watched;
  private final Neighbours neighbours;
  private final TreeComparer tree;
  private final ChangeLog log;
  private final CallDescriptors descriptors;
  private final UnwatchedChanges unwatched;
  private final @Nullable UnnamedChanges unnamed;
  private final InputPaths input;
  private final long startedAt;

  private final Set<Integer> folderArgs;

  /** Unnamed files that something other than a call had just written when this one began. */
  private final Set<Path> busyAtStart = new HashSet<>();

  private final Set<Path> madeOrRemoved = new HashSet<>();
  private OptionalLong program = OptionalLong.empty();
  private boolean conversing;
  private boolean streaming;
  private boolean lookedAtLastOutput;
  private int outputs;
  private int outputLooks;
  private long nextOutputLook;
  private boolean ended;
  private @Nullable ReplayException failure;

  FileWatch(
      Call call,
      FileTracker tracker,
      WatchedPaths watched,
      FileDigests digests,
      CallDescriptors descriptors,
      GivenFiles.Read given) {
    this.call = call;
    this.descriptors = descriptors;
    this.tracker = tracker;
    this.disk = tracker.disk();
    this.watched = watched;
    this.neighbours = new Neighbours(call, watched, disk);
    this.log = new ChangeLog(call, watched.boundaries().cwd(), digests, given.digests());
    this.unwatched = new UnwatchedChanges(call, watched, disk);
    this.unnamed = watched.followsTyping() ? new UnnamedChanges(call, watched, disk) : null;
    this.input = new InputPaths(watched.followsTyping());
    this.conversing = call.launch().onTerminal();
    tracker.begin(neighbours);
    this.tree = new TreeComparer(tracker.index(), disk, watched, given.contents());
    this.startedAt = disk.now();
    this.nextOutputLook = call.time().now();
    List<String> args = call.launch().args();
    this.folderArgs =
        IntStream.range(0, args.size())
            .filter(at -> isFolder(args.get(at)))
            .boxed()
            .collect(Collectors.toSet());
  }

  private boolean isFolder(String name) {
    try {
      Disk.Status status = disk.status(watched.boundaries().cwd().resolve(name));
      return status != null && status.kind() == Disk.Kind.FOLDER;
    } catch (InvalidPathException notAName) {
      return false;
    }
  }

  /** Returns the positions of the arguments that named a folder before the program began. */
  public Set<Integer> folderArgs() {
    return folderArgs;
  }

  /** Tells the program's process id, so that its own open files are not taken for another's. */
  public synchronized void started(OptionalLong pid) {
    program = pid;
  }

  /**
   * Looks before the caller gets some output, since it may then read, change or remove what the
   * program wrote.
   *
   * @param beforeLook is run first, unless the output is such that no caller would look
   */
  public synchronized void beforeOutput(Bytes output, Runnable beforeLook) {
    lookedAtLastOutput = false;
    if (ended || !conversing || streaming || output.length() >= STREAMING_BYTES) {
      return;
    }
    if (outputs++ < FREE_LOOKS) {
      beforeLook.run();
    }
    long now = call.time().now();
    if (!tree.mayHaveChanged()) {
      lookedAtLastOutput = true;
    } else if (outputLooks++ < FREE_LOOKS || now - nextOutputLook >= 0) {
      take(tree.look());
      lookedAtLastOutput = true;
      nextOutputLook = call.time().now() + PAUSE_PER_LOOK * (call.time().now() - now);
    }
  }

  /**
   * Ends an exchange, and returns what the program did to files in it.
   *
   * @param waiting tells whether the program has been waiting since its last output, as at a
   *     prompt. What has changed since is then the caller's doing.
   * @param next the input that is about to be sent; empty for an end of input, a signal or a resize
   */
  public synchronized List<FileChange> beforeInput(BooleanSupplier waiting, Bytes next) {
    if (ended) {
      return List.of();
    }
    input.add(next);
    InputPaths.Lines lines = input.take();
    boolean looks = !streaming || !lines.paths().isEmpty();
    if (looks) {
      List<Difference> differences = tree.look();
      if (!lookedAtLastOutput || differences.isEmpty()) {
        take(differences);
      } else if (!waiting.getAsBoolean()) {
        take(
            differences.stream()
                .filter(each -> each.now() != null || !log.isPending(each.path()))
                .toList());
      }
    }
    if (watched.addInput(lines, tree.entriesOf(watched.boundaries().cwd()))) {
      tree.startOver();
    }
    conversing = true;
    outputs = 0;
    outputLooks = 0;
    lookedAtLastOutput = false;
    streaming =
        !call.launch().onTerminal()
            && !next.isEmpty()
            && (next.length() >= STREAMING_BYTES || next.get(next.length() - 1) != '\n');
    return looks ? endExchange(false) : List.of();
  }

  /**
   * Looks for the last time, once the program has ended, and returns what it did in its last
   * exchange.
   */
  public synchronized List<FileChange> end() {
    if (ended) {
      return List.of();
    }
    ended = true;
    program = OptionalLong.empty();
    take(tree.look());
    takeMadeUpNames();
    tracker.end(neighbours);
    leaveOutFilesStillChanging();
    unwatched.report(log.isEmpty());
    if (unnamed != null) {
      unnamed.report(tree.everChanged());
    }
    return endExchange(true);
  }

  /**
   * A failure must not keep the program's input or exit from getting through, so it waits until the
   * tape is asked for.
   */
  private List<FileChange> endExchange(boolean last) {
    try {
      return Stream.concat(log.endExchange(last).stream(), descriptors.takeWritten().stream())
          .toList();
    } catch (ReplayException e) {
      failure = e;
      return List.of();
    }
  }

  /** Stops without a look, when nothing is going to be saved. */
  public void abort() {
    tracker.end(neighbours);
  }

  /**
   * Takes what the program has made under a temporary name of its own choice, and then printed, as
   * mktemp does.
   */
  private void takeMadeUpNames() {
    var added = new HashSet<Path>();
    for (var shown : call.folders().learner().shownFirst().entrySet()) {
      Path path = Path.of(shown.getKey() + shown.getValue());
      Disk.Status status = disk.status(path);
      if (status != null && status.ownerOnly() && isNew(status) && !watched.covers(path, false)) {
        watched.add(new PathNames.Name(path.toString(), ""));
        added.add(path);
      }
    }
    if (!added.isEmpty()) {
      take(
          tree.lookAtAdded(path -> added.stream().anyMatch(path::startsWith)).stream()
              .filter(each -> each.now() != null && isNew(each.now().status))
              .toList());
    }
  }

  private boolean isNew(Disk.Status status) {
    return status.changedAt() >= startedAt - Disk.CLOCK_TICK_NANOS;
  }

  private void take(List<Difference> differences) {
    if (differences.isEmpty()) {
      return;
    }
    Set<Path> paths = differences.stream().map(Difference::path).collect(Collectors.toSet());
    List<Disk.OpenFile> open = disk.openFiles(paths::contains);
    Map<Path, Neighbours.Writer> writers = neighbours.writers(open, program);
    Set<Path> openInOthers =
        open.stream()
            .filter(file -> !file.lineage().contains(program.orElse(-1)))
            .map(Disk.OpenFile::path)
            .collect(Collectors.toSet());
    differences.stream()
        .filter(Difference::changesKind)
        .forEach(each -> madeOrRemoved.add(each.path()));
    for (Difference difference : differences) {
      Path path = difference.path();
      FolderIndex.Entry before = difference.before();
      FolderIndex.Entry now = difference.now();
      if (before == null && watched.boundaries().holdsOwnFiles(path, disk)) {
        continue; // ccontrol made this folder, as for a partial tape.
      }
      if (writers.get(path) == Neighbours.Writer.ANOTHER_PROCESS
          || neighbours.belongsToAnotherCall(path)
          || neighbours.belongsToTool(path, madeOrRemoved)) {
        log.leaveOut(path);
        continue;
      }
      if (before != null
          && !before.madeByCall
          && before.status.changedAt() < startedAt
          && startedAt - before.status.changedAt() < RECENT_NANOS
          && !watched.names(path)) {
        busyAtStart.add(path);
      }
      if (now != null) {
        now.madeByCall = true;
      }
      var marks = EnumSet.noneOf(FileChange.Mark.class);
      if (neighbours.isShared(path)) {
        marks.add(FileChange.Mark.SHARED);
      }
      boolean sameFile =
          before != null
              && now != null
              && now.status.kind() == Disk.Kind.FILE
              && before.status.inode() == now.status.inode();
      if (sameFile && (openInOthers.contains(path) || requireNonNull(now).status.links() > 1)) {
        marks.add(FileChange.Mark.IN_PLACE);
      }
      log.add(difference, marks, writers.containsKey(path));
    }
  }

  /**
   * A loop that appends a line now and then never has its file open for long. It shows by going on
   * after the program has ended.
   */
  private void leaveOutFilesStillChanging() {
    var statuses = new HashMap<Path, Disk.Status>();
    busyAtStart.forEach(
        path ->
            Optional.ofNullable(disk.status(path)).ifPresent(status -> statuses.put(path, status)));
    try {
      for (long waited = 0; !statuses.isEmpty() && waited < LINGER_MILLIS; waited += 10) {
        Thread.sleep(10);
        for (Path path : List.copyOf(statuses.keySet())) {
          if (!Objects.equals(statuses.get(path), disk.status(path))) {
            statuses.remove(path);
            log.leaveOut(path);
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Returns the tape with the files that the call was given, and without the changes that turned
   * out not to count.
   *
   * @throws ReplayException {@code E_IO} if a file could not be stored
   */
  public synchronized Tape completed(Tape tape) {
    if (failure != null) {
      throw failure;
    }
    return descriptors.withReads(log.completed(tape));
  }
}
