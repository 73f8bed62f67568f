package dev.ccontrol.replay.internal.conversation;

import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Joins changes to files that follow each other. */
public final class FileChanges {
  private FileChanges() {}

  /** Returns what some exchanges did to files in all. */
  public static List<FileChange> of(List<Exchange> exchanges) {
    var changes = new ArrayList<FileChange>();
    exchanges.forEach(exchange -> changes.addAll(exchange.files()));
    return joined(changes);
  }

  /** Returns whether two conversations found the same files, and left the same. */
  public static boolean haveSameOutcome(List<Exchange> one, List<Exchange> other) {
    return outcome(one).equals(outcome(other));
  }

  private static List<FileChange> outcome(List<Exchange> exchanges) {
    return of(exchanges).stream()
        .map(change -> new FileChange(change.path(), change.before(), change.after(), false))
        .toList();
  }

  /**
   * Returns one change for each path, sorted by path, from its first state to its last. What was
   * made and removed again is left out.
   */
  public static List<FileChange> joined(List<FileChange> inOrder) {
    if (inOrder.isEmpty()) {
      return List.of();
    }
    var byPath = new TreeMap<String, FileChange>();
    for (FileChange change : inOrder) {
      byPath.merge(
          change.path(), change, (first, later) -> later.withStates(first.before(), later.after()));
    }
    return byPath.values().stream()
        .filter(
            change ->
                !(change.before() instanceof FileState.Absent
                    && change.after() instanceof FileState.Absent))
        .toList();
  }
}
