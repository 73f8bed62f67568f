package dev.ccontrol.replay.internal.storage;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeStore;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads the tapes of a scope in growing batches. A scope nearly always plays all its tapes, and
 * reading many in a row takes less time than reading one for each call. Thread-safe.
 */
final class ReadAhead {
  private static final int LARGEST_BATCH = 64;

  private final TapeStore store;
  private final Set<String> unread = new LinkedHashSet<>();
  private final Map<String, StoredTape> ready = new HashMap<>();
  private int asked;

  ReadAhead(TapeStore store, List<TapeHeader> headers) {
    this.store = store;
    for (TapeHeader header : headers) {
      if (header.problem() == null) {
        unread.add(header.id());
      }
    }
  }

  /**
   * Does what {@link TapeStore#read} does. A batch is no larger than all that was asked for before.
   */
  synchronized Optional<StoredTape> read(String id) {
    int batch = Math.min(asked++, LARGEST_BATCH);
    StoredTape known = ready.remove(id);
    if (known != null) {
      return Optional.of(known);
    }
    unread.remove(id);
    for (var ids = unread.iterator(); batch > 0 && ids.hasNext(); batch--) {
      String next = ids.next();
      ids.remove();
      try {
        store.read(next).ifPresent(tape -> ready.put(next, tape));
      } catch (ReplayException e) {
        break; // The call that needs this tape reads it again, and reports the failure.
      }
    }
    return store.read(id);
  }
}
