package dev.ccontrol.replay.internal.playback;

import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.mode.MatchOrder;
import java.util.LinkedHashSet;
import java.util.Set;

/** Decides which tapes a replay counts as used, where several begin alike. Not thread-safe. */
final class UsedTapes {
  private final Call call;
  private final ExchangePlayer player;

  UsedTapes(Call call, ExchangePlayer player) {
    this.call = call;
    this.player = player;
  }

  /** Returns the ids of the tapes that the call has needed. */
  Set<String> ids() {
    var used = new LinkedHashSet<>(player.earlierTapes());
    used.add(closest().stored().id());
    return used;
  }

  /**
   * Returns the entry to count as used. If another tape ends exactly here with the same output, it
   * is that one's.
   */
  TapeEntry closest() {
    TapeEntry current = player.current();
    if (current.next() != null && call.rules().order() == MatchOrder.SEQUENCE) {
      Transcript played = null;
      for (TapeEntry entry : player.at().node().entries()) {
        if (entry.next() == null) {
          played =
              played != null
                  ? played
                  : Transcript.of(current.tape().exchanges().subList(0, current.index() + 1));
          if (Transcript.of(entry.tape().exchanges()).equals(played)) {
            return entry;
          }
        }
      }
    }
    return current;
  }
}
