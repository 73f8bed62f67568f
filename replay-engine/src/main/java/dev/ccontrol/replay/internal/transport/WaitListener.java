package dev.ccontrol.replay.internal.transport;

import dev.ccontrol.replay.internal.conversation.Settling;
import dev.ccontrol.replay.transport.Transport;
import java.time.Duration;
import java.util.Optional;

/**
 * A transport that wants to know of a session's waits. A recording notes them, and a replay answers
 * them at once. The defaults suit a program that is neither recorded nor replayed.
 */
public interface WaitListener {
  static WaitListener of(Transport transport) {
    return TransportWrapper.find(transport, WaitListener.class)
        .orElseGet(() -> new WaitListener() {});
  }

  /**
   * Announces that the caller has sent all it means to, and is about to wait this long for output
   * or the end. It is called again whenever output has come and the wait goes on.
   *
   * @return false if nothing more will come in that time, so that the wait may end at once
   * @throws ReplayException if the tape cannot tell what would come
   */
  default boolean awaiting(Duration timeout) {
    return true;
  }

  /**
   * Like {@link #awaiting}, for a wait that does not fail if nothing comes, such as one for the
   * screen to settle. The caller may be in the middle of typing a line.
   */
  default boolean pausing(Duration timeout) {
    return awaiting(timeout);
  }

  /**
   * Announces that the caller reads the screen, so output recorded at another size will not do.
   *
   * @throws ReplayException if the tape has another size and the real program may not be started
   */
  default void screenInUse() {}

  /**
   * Announces whether the caller has found the screen settled, which only a real program can show.
   */
  default void looked(boolean settled) {}

  /** Returns what a replay's recording found when it looked after the last input. */
  default Settling settling() {
    return Settling.UNKNOWN;
  }

  /** Announces how a wait for the program to be ready for input has ended. */
  default void foundReady(boolean ready) {}

  /** Returns whether a replay's recording found the program ready here, if it checked. */
  default Optional<Boolean> readiness() {
    return Optional.empty();
  }
}
