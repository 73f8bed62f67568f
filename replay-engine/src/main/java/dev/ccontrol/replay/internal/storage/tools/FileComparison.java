package dev.ccontrol.replay.internal.storage.tools;

import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.files.ScratchTree;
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
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Compares the files of a tape with those of a new run of its program. */
final class FileComparison {
  private final Tape old;
  private final Tape fresh;
  private final ScratchTree.TapeFiles files;

  /** The paths that are compared only if both have them. */
  private final Set<String> uncertain = new HashSet<>();

  /**
   * Prepares the comparison.
   *
   * @param unchanged tells the files whose makers' tapes stay as they are in this verification
   */
  FileComparison(Tape old, Tape fresh, ScratchTree.TapeFiles files, Predicate<Path> unchanged) {
    this.old = old;
    this.files = files;
    this.fresh = withRecordedDigests(fresh, unchanged);
    List<FileChange> now = FileChanges.of(fresh.exchanges());
    List<FileChange> then = FileChanges.of(old.exchanges());
    then.stream()
        .filter(change -> change.is(FileChange.Mark.SHARED))
        .forEach(change -> uncertain.add(change.path()));
    if (old.last().exit() == null) {
      now.forEach(change -> uncertain.add(change.path()));
    }
    uncertain.removeIf(
        path ->
            Stream.of(then, now)
                .allMatch(
                    changes -> changes.stream().anyMatch(change -> change.path().equals(path))));
  }

  /**
   * A replay writes an earlier tape's version of a file, so a later tape must expect that version.
   */
  private Tape withRecordedDigests(Tape tape, Predicate<Path> unchanged) {
    var recorded = new HashMap<>(readsOf(old));
    for (FileChange change : FileChanges.of(old.exchanges())) {
      if (change.before() instanceof FileState.Digest digest) {
        recorded.putIfAbsent(change.path(), digest);
      }
    }
    recorded
        .entrySet()
        .removeIf(
            each ->
                files
                    .locate(each.getKey())
                    .filter(path -> unchanged.test(path) && files.wasRemade(path))
                    .isEmpty());
    var reads = new HashMap<>(readsOf(tape));
    reads.replaceAll(recorded::getOrDefault);
    var exchanges = new ArrayList<Exchange>();
    for (Exchange exchange : tape.exchanges()) {
      var changes = new ArrayList<FileChange>();
      for (FileChange change : exchange.files()) {
        FileState before = recorded.remove(change.path());
        changes.add(before == null ? change : change.withStates(before, change.after()));
      }
      exchanges.add(exchange.withFiles(changes));
    }
    return tape.withExchanges(exchanges).withMeta(tape.meta().toBuilder().reads(reads).build());
  }

  private static Map<String, FileState.Digest> readsOf(Tape tape) {
    return Objects.requireNonNullElse(tape.meta().reads(), Map.of());
  }

  /** Returns the new recording as it would be stored. */
  Tape fresh() {
    return fresh;
  }

  /**
   * Returns what the old tape or the new recording is compared by; nothing if the old one was made
   * without files.
   *
   * @param text returns a file's text as it is compared
   */
  List<String> lines(Tape tape, UnaryOperator<Bytes> text) {
    if (old.meta().reads() == null && FileChanges.of(old.exchanges()).isEmpty()) {
      return List.of();
    }
    var reads = new HashMap<>(old.meta().reads() == null ? Map.of() : readsOf(tape));
    reads.keySet().removeIf(path -> files.locate(path).isEmpty());
    var lines = new ArrayList<>(FileFormatter.reads(tape.meta().toBuilder().reads(reads).build()));
    List<FileChange> changes =
        FileChanges.of(tape.exchanges()).stream()
            .filter(
                change ->
                    !uncertain.contains(change.path()) && files.locate(change.path()).isPresent())
            .map(
                change ->
                    change.after() instanceof FileState.Content file && file.isText()
                        ? change.withStates(change.before(), file.withData(text.apply(file.data())))
                        : change)
            .toList();
    lines.addAll(FileFormatter.changes(changes, TranscriptFormatter::exact));
    return lines;
  }
}
