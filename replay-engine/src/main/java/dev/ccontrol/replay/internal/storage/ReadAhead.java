package dev.ccontrol.replay.internal.storage;

import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeStore;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/**
 * Reads the tapes of a scope in growing batches. A scope nearly always plays all its tapes, and
 * reading many in a row takes less time than reading one for each call. Thread-safe.
 */
final class ReadAhead {
  private static final int LARGEST_BATCH = 64;

  private final TapeStore store;
  private final Executor batches;
  private final Set<String> unread = new LinkedHashSet<>();
  private final Map<String, StoredTape> ready = new ConcurrentHashMap<>();
  private int asked;

  /** No call waits for a batch that {@code batches} reads on another thread. */
  ReadAhead(TapeStore store, List<TapeHeader> headers, Executor batches) {
    this.store = store;
    this.batches = batches;
    for (TapeHeader header : headers) {
      if (header.problem() == null) {
        unread.add(header.id());
      }
    }
  }

  /** Does what {@link TapeStore#read} does. */
  Optional<StoredTape> read(String id) {
    StoredTape known = ready.remove(id);
    if (known != null) {
      return Optional.of(known);
    }
    List<String> batch = takeBatch(id);
    if (!batch.isEmpty()) {
      batches.execute(() -> readAll(batch));
    }
    return store.read(id);
  }

  /** Each batch is one tape larger than the last, so a scope that ends early wastes little. */
  private synchronized List<String> takeBatch(String without) {
    unread.remove(without);
    List<String> batch = unread.stream().limit(Math.min(asked++, LARGEST_BATCH)).toList();
    batch.forEach(unread::remove);
    return batch;
  }

  private void readAll(List<String> ids) {
    try {
      ids.forEach(id -> store.read(id).ifPresent(tape -> ready.put(id, tape)));
    } catch (RuntimeException ignored) {
      // The call that needs this tape reads it again, and reports the failure.
    }
  }
}
