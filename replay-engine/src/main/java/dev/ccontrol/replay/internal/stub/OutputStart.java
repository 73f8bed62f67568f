package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * The first output of a call that is on no tape, kept to find the secrets in it: a token that one
 * call prints is often an argument of the next. Thread-safe.
 */
final class OutputStart {
  private static final int MOST_BYTES = 64 * 1024;

  private final List<Chunk> chunks = new ArrayList<>();
  private int length;

  synchronized void add(Channel channel, Bytes data) {
    int kept = Math.min(MOST_BYTES - length, data.length());
    if (kept > 0) {
      // The copy lets go of the larger array that a slice would keep.
      chunks.add(new Chunk(0, channel, Bytes.of(data.slice(0, kept).toArray())));
      length += kept;
    }
  }

  synchronized void clear() {
    chunks.clear();
  }

  synchronized List<Chunk> chunks() {
    return List.copyOf(chunks);
  }
}
