package dev.ccontrol.replay.internal.engine;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.call.Call;
import dev.ccontrol.replay.internal.deck.Library;
import dev.ccontrol.replay.internal.shelf.Journal;
import dev.ccontrol.replay.internal.shelf.Scope;
import dev.ccontrol.replay.internal.shelf.Take;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The library of a player whose tapes are in no store: nothing is saved or accounted for. */
public final class Unstored implements Library {
  private final AtomicLong launches = new AtomicLong();

  @Override
  public String location() {
    return "the player's list";
  }

  @Override
  public long randomStream(Call call) {
    return launches.getAndIncrement();
  }

  @Override
  public void used(Collection<String> tapeIds) {}

  @Override
  public void save(Take take, Scope.@Nullable Slot slot) {
    throw new IllegalStateException("a player never records");
  }

  @Override
  public Journal journal() {
    throw new IllegalStateException("a player never records");
  }

  @Override
  public void failed(ReplayException failure) {}
}
