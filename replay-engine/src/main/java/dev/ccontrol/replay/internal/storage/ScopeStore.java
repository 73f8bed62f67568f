package dev.ccontrol.replay.internal.storage;

import dev.ccontrol.replay.spi.ScopeFolder;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;
import java.util.Optional;

/**
 * A store as one scope sees it. It lists only that scope's tapes, and those that were moved to its
 * folder read as if they had been recorded in it.
 */
record ScopeStore(TapeStore whole, ScopeIndex index, String scope) implements TapeStore {
  @Override
  public String location() {
    return whole.location();
  }

  @Override
  public List<TapeHeader> list() {
    return index.tapesOf(scope).stream()
        .map(
            tape ->
                tape.problem() != null
                    ? tape
                    : new TapeHeader(
                        tape.id(), tape.version(), tape.program(), tape.args(), scope, null))
        .toList();
  }

  @Override
  public Optional<StoredTape> read(String id) {
    return whole.read(id).map(stored -> wasMovedHere(stored) ? adopted(stored) : stored);
  }

  private boolean wasMovedHere(StoredTape stored) {
    if (scope.equals(stored.tape().meta().scope())) {
      return false;
    }
    TapePlace place = TapePlace.of(TapeHeader.of(stored.id(), "", stored.tape().meta()));
    return place != null && place.moved() && ScopeFolder.of(scope).is(place.folder());
  }

  /** Returns any scope's tape as if it had been recorded in this one. */
  StoredTape adopted(StoredTape stored) {
    Tape tape = stored.tape();
    return new StoredTape(
        stored.id(), stored.version(), tape.withMeta(tape.meta().toBuilder().scope(scope).build()));
  }

  @Override
  public Optional<Bytes> document(String id) {
    return whole.document(id);
  }

  @Override
  public boolean commit(List<TapeChange> changes) {
    try {
      return whole.commit(changes);
    } finally {
      index.changed(scope);
    }
  }

  /** The whole store is closed by its runtime. */
  @Override
  public void close() {}
}
