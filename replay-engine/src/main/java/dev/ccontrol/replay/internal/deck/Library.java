package dev.ccontrol.replay.internal.deck;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.call.Call;
import dev.ccontrol.replay.internal.shelf.Journal;
import dev.ccontrol.replay.internal.shelf.Scope;
import dev.ccontrol.replay.internal.shelf.Take;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** What a deck needs from the {@code Replay} that it belongs to. */
public interface Library {
  /** Returns where the tapes are, for messages. */
  String location();

  /** Returns a number that tells this launch's randomness from that of earlier identical ones. */
  long randomStream(Call call);

  void used(Collection<String> tapeIds);

  /** Saves a recording now or, if the call has a slot in a scope, with the rest of that. */
  void save(Take take, Scope.@Nullable Slot slot);

  /** Returns what keeps partial copies of recordings. */
  Journal journal();

  void failed(ReplayException failure);
}
