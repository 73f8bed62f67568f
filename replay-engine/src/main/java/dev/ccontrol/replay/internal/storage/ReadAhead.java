package dev.ccontrol.replay.internal.storage;

import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Reads the other tapes of a scope in the background once the first is asked for, since a scope
 * nearly always plays them all. No call waits for that. Thread-safe.
 */
final class ReadAhead {
  private final TapeStore store;
  private final Executor background;
  private final Set<String> unread = ConcurrentHashMap.newKeySet();
  private final Map<String, StoredTape> ready = new ConcurrentHashMap<>();
  private final AtomicBoolean started = new AtomicBoolean();

  ReadAhead(TapeStore store, List<TapeHeader> headers, Executor background) {
    this.store = store;
    this.background = background;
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
    unread.remove(id);
    if (!unread.isEmpty() && !started.getAndSet(true)) {
      background.execute(this::readTheRest);
    }
    return store.read(id);
  }

  private void readTheRest() {
    try {
      for (String id : List.copyOf(unread)) {
        if (unread.remove(id)) {
          store.read(id).ifPresent(tape -> ready.put(id, tape));
        }
      }
    } catch (RuntimeException ignored) {
      // The call that needs this tape reads it again, and reports the failure.
    }
  }
}
