package dev.ccontrol.replay.internal.storage.index;

import dev.ccontrol.replay.spi.TapeOpening;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Listed tapes that no caller can tell apart before its first input, and that are read on demand.
 */
final class AlikeTapes {
  private final ArgsBucket bucket;
  private final List<TapeHeader> headers = new ArrayList<>();
  private final List<TapeOpening> openings = new ArrayList<>();

  AlikeTapes(ArgsBucket bucket) {
    this.bucket = bucket;
  }

  /** Adds a tape, before this is shared. */
  void add(TapeHeader header, TapeOpening opening) {
    headers.add(header);
    openings.add(opening);
  }

  int size() {
    return headers.size();
  }

  /** Reads the tapes whose opening passes a test. */
  List<StoredTape> read(Predicate<TapeOpening> wanted) {
    var tapes = new ArrayList<StoredTape>();
    for (int i = 0; i < headers.size(); i++) {
      StoredTape stored = wanted.test(openings.get(i)) ? bucket.read(headers.get(i)) : null;
      if (stored != null) {
        tapes.add(stored);
      }
    }
    return tapes;
  }
}
