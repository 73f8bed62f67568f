package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.internal.record.PartialTapeWriter;
import dev.ccontrol.replay.internal.storage.index.ProgramTapes;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link RecordReplayTransport} gets its tapes, and where it reports what became of its
 * call. Thread-safe.
 */
public interface TapeAccess {
  /** Returns the text of a miss in the terms of the scope's owner. */
  default String reword(String message) {
    return message;
  }

  /** Returns where the tapes are, for messages. */
  String location();

  ProgramTapes tapesOf(String program);

  /** Returns the tapes among which a launch that misses looks for the nearest. */
  default ProgramTapes tapesForMiss(String program) {
    return tapesOf(program);
  }

  /** Returns why a call that has missed would not find what it needs if it went live. */
  default Optional<String> whyNotLive(Call call) {
    return Optional.empty();
  }

  /** Returns the last lines of a miss, if the scope's owner has given any. */
  default Optional<String> advice() {
    return Optional.empty();
  }

  /** Returns a new call's place among those of a named scope; null outside one. */
  CallSequence.@Nullable Slot beginCall(Call call);

  /** Returns a number that tells this launch's randomness from that of earlier identical ones. */
  long randomStream(Call call);

  void used(Collection<String> tapeIds);

  /** Returns what keeps partial copies of recordings. */
  PartialTapeWriter partialTapes();

  /** Saves a recording now or, if the call has a slot, with the rest of its scope. */
  void save(FinishedRecording recording, CallSequence.@Nullable Slot slot);

  void failed(ReplayException failure);

  /**
   * Returns the count of the bytes in the recordings that wait to be saved together with a new one.
   */
  default AtomicLong unsavedBytes() {
    return new AtomicLong();
  }
}
