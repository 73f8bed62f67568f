package dev.ccontrol.replay.internal.storage;

import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.store.Summary;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.Tape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Which tapes one scope has replayed, written and removed. Thread-safe. */
public final class TapeUsage {
  private final Set<String> written = new TreeSet<>();
  private final Map<String, List<String>> files = new HashMap<>();
  private final Set<String> used = new HashSet<>();
  private final Set<String> removed = new HashSet<>();

  public synchronized void used(Collection<String> ids) {
    used.addAll(ids);
  }

  synchronized void written(String id, Tape tape) {
    written.add(id);
    List<String> paths = FileChanges.of(tape.exchanges()).stream().map(FileChange::path).toList();
    files.compute(id, (same, old) -> paths.isEmpty() ? null : paths);
  }

  synchronized void removed(String id) {
    removed.add(id);
  }

  /** Accounts for these tapes. Damaged ones are neither used nor unused. */
  public synchronized Summary summary(List<TapeHeader> among) {
    // Headers come sorted for each program, so sorting a list is much quicker than filling a tree.
    var unused = new ArrayList<String>(among.size());
    for (TapeHeader header : among) {
      String id = header.id();
      if (header.problem() == null
          && !used.contains(id)
          && !written.contains(id)
          && !removed.contains(id)) {
        unused.add(id);
      }
    }
    Collections.sort(unused);
    var onlyUsed = new TreeSet<>(used);
    onlyUsed.removeAll(written);
    onlyUsed.removeAll(removed);
    return new Summary(List.copyOf(written), List.copyOf(onlyUsed), List.copyOf(unused), files);
  }
}
