package dev.ccontrol.replay.internal.conversation;

import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Tape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Joins, compares and rewrites the changes to files on a tape. */
public final class FileChanges {
  private static final Pattern DESCRIPTOR = Pattern.compile("/dev/fd/([3-9]|[1-9]\\d{1,8})");

  private FileChanges() {}

  /** Returns what some exchanges did to files in all. */
  public static List<FileChange> of(List<Exchange> exchanges) {
    var changes = new ArrayList<FileChange>();
    exchanges.forEach(exchange -> changes.addAll(exchange.files()));
    return joined(changes);
  }

  /**
   * Returns whether a new recording found the same files as an old one, and left the same. A folder
   * that the old one made counts as made again if the new one found it there, since {@code mkdir
   * -p} leaves no trace the second time.
   *
   * @param foldersFound the new recording's arguments that named a folder before it began
   */
  public static boolean haveSameOutcome(
      List<Exchange> old, List<Exchange> fresh, List<String> foldersFound) {
    List<FileChange> now = outcome(fresh);
    return outcome(old).stream()
        .filter(
            change ->
                !(change.before() instanceof FileState.Absent
                    && change.after() instanceof FileState.Folder
                    && !now.contains(change)
                    && foldersFound.stream()
                        .anyMatch(arg -> arg.replaceAll("^\\./|/$", "").equals(change.path()))))
        .toList()
        .equals(now);
  }

  /**
   * Returns a tape with every digest replaced: those of the files that it reads, and of those that
   * it changes.
   */
  public static Tape withDigests(Tape tape, UnaryOperator<FileState.Digest> replace) {
    UnaryOperator<FileChange> replaced =
        change ->
            change.before() instanceof FileState.Digest digest
                ? change.withStates(replace.apply(digest), change.after())
                : change;
    return rewrite(
        tape,
        changes -> changes.stream().map(replaced).toList(),
        (path, digest) -> Map.entry(path, replace.apply(digest)));
  }

  /**
   * Returns a tape with other changes and reads.
   *
   * @param changes is given the changes of each exchange that has some
   * @param read is given the path and digest of each file that the tape reads
   */
  public static Tape rewrite(
      Tape tape,
      UnaryOperator<List<FileChange>> changes,
      BiFunction<String, FileState.Digest, Map.Entry<String, FileState.Digest>> read) {
    var exchanges = new ArrayList<Exchange>(tape.exchanges().size());
    for (Exchange exchange : tape.exchanges()) {
      exchanges.add(
          exchange.files().isEmpty()
              ? exchange
              : exchange.withFiles(changes.apply(exchange.files())));
    }
    Map<String, FileState.Digest> reads = tape.meta().reads();
    if (reads == null || reads.isEmpty()) {
      return tape.withExchanges(exchanges);
    }
    var rewritten = new HashMap<String, FileState.Digest>();
    reads.forEach(
        (path, digest) -> {
          Map.Entry<String, FileState.Digest> entry = read.apply(path, digest);
          rewritten.put(entry.getKey(), entry.getValue());
        });
    return tape.withExchanges(exchanges).withMeta(tape.meta().toBuilder().reads(rewritten).build());
  }

  private static List<FileChange> outcome(List<Exchange> exchanges) {
    return of(exchanges).stream()
        .map(change -> new FileChange(change.path(), change.before(), change.after(), Set.of()))
        .toList();
  }

  /**
   * Returns one change for each path, sorted by path, from its first state to its last. What was
   * made and removed again is left out, and what was written to a descriptor adds up.
   */
  public static List<FileChange> joined(List<FileChange> inOrder) {
    if (inOrder.isEmpty()) {
      return List.of();
    }
    var byPath = new TreeMap<String, FileChange>();
    for (FileChange change : inOrder) {
      byPath.merge(change.path(), change, FileChanges::joined);
    }
    return byPath.values().stream()
        .filter(
            change ->
                !(change.before() instanceof FileState.Absent
                    && change.after() instanceof FileState.Absent))
        .toList();
  }

  private static FileChange joined(FileChange first, FileChange later) {
    FileState after = later.after();
    if (descriptorOf(first) > 0
        && first.after() instanceof FileState.Content earlier
        && after instanceof FileState.Content more) {
      after = more.withData(earlier.data().concat(more.data()));
    }
    return later.withStates(first.before(), after);
  }

  /**
   * Returns the number of the caller's descriptor that a change writes to, or 0 if it is a file's.
   */
  public static int descriptorOf(FileChange change) {
    Matcher path = DESCRIPTOR.matcher(change.path());
    return change.after() instanceof FileState.Content && path.matches()
        ? Integer.parseInt(path.group(1))
        : 0;
  }
}
