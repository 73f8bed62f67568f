package dev.ccontrol.replay.pty.internal.caller;

import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.spi.CallerDescriptor.Reading;
import dev.ccontrol.replay.text.Bytes;
import java.util.Optional;

/**
 * What the real program gets for one of the caller's descriptors, in a form that shows what the
 * program does with it. Thread-safe.
 */
interface StandIn {
  /** Returns the descriptor to give to the program. */
  Fd forProgram();

  /** Called once the program has its own copy of that descriptor. */
  default void started() {}

  default Optional<Reading> reading() {
    return Optional.empty();
  }

  /** Returns what the program has written since this was last called. */
  default Bytes takeWritten() {
    return Bytes.EMPTY;
  }

  /**
   * Called when the program has ended. It returns once the caller has all that was written, and the
   * answers of the other methods are then final.
   */
  default void finish() {}

  /** Frees everything, without waiting for the caller. It may be called before {@link #finish}. */
  void close();
}
