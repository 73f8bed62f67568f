package dev.ccontrol.replay.session;

import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The raw output that the next observation reports. Not thread-safe. */
final class Unobserved {
  private final int limit;
  private final ArrayDeque<Bytes> chunks = new ArrayDeque<>();
  private long start;
  private long end;
  private boolean observing;
  private long wanted;

  Unobserved(int limit) {
    this.limit = limit;
  }

  /** Until the first observation, what expects have read is not kept. */
  void add(Bytes output, long readByExpects) {
    chunks.add(output);
    end += output.length();
    wanted = observing ? wanted : readByExpects;
    while (!chunks.isEmpty()
        && (start + chunks.element().length() <= wanted || end - start > limit)) {
      start += chunks.remove().length();
    }
  }

  /** Returns null, once, if the limit has cost some of the output. */
  @Nullable Bytes take(long readByExpects, boolean ended) {
    long from = observing ? wanted : readByExpects;
    observing = true;
    if (from < start) {
      wanted = start;
      return null;
    }
    Bytes all = Bytes.join(List.copyOf(chunks));
    Bytes fresh = all.slice((int) (from - start), all.length());
    int whole = ended ? fresh.length() : Utf8.wholeLength(fresh);
    chunks.clear();
    chunks.add(Bytes.of(fresh.slice(whole, fresh.length()).toArray()));
    start = from + whole;
    wanted = start;
    return fresh.slice(0, whole);
  }
}
