package dev.ccontrol.replay.internal.transport;

import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import java.time.Duration;

/**
 * What a caller who only has streams, such as a console or a {@code Process}, needs of a transport
 * with tapes. Such a caller never announces a wait. The defaults suit a program that has no tapes.
 */
public interface StreamControl {
  static StreamControl of(Transport transport) {
    return TransportWrapper.find(transport, StreamControl.class)
        .orElseGet(() -> new StreamControl() {});
  }

  /** Returns whether a tape answers now. It may cease to, but never begins to again. */
  default boolean isReplaying() {
    return false;
  }

  /** Returns how many more bytes the program is known to read: 0 once a replay reads no further. */
  default long inputWanted() {
    return Long.MAX_VALUE;
  }

  /** Tells of input that has arrived and is going to be written, so that it can choose the tape. */
  default void announce(Bytes input) {}

  /** Returns whether the replay has a use for {@link #announce}. */
  default boolean hasRivalTapes() {
    return false;
  }

  /** Returns whether the real program runs, or a tape has an answer to this signal. */
  default boolean takes(Signal signal) {
    return true;
  }

  /**
   * Tells that the caller has neither sent nor had anything for so long.
   *
   * @return whether the replay waits for input that it has had only part of, or none
   * @throws ReplayException if the tape cannot tell what would have come by now
   */
  default boolean idle(Duration quiet, boolean inputEnded) {
    return false;
  }

  /** Returns whether a stub answers, and only a signal will end it. */
  default boolean hangs() {
    return false;
  }

  /** Returns whether the replay stands where its recording was cut. */
  default boolean isCut() {
    return false;
  }

  /** Declares that what the program does not read stays the caller's, and belongs on no tape. */
  default void leaveUnreadInput() {}

  /** Returns whether a key, typed at a terminal, is to suspend the job instead of being sent. */
  default boolean suspendsOn(int key) {
    return false;
  }

  /**
   * Tells that nobody reads stdout any more, for a program that ignores SIGPIPE and so goes on. A
   * tape has that moment as a SIGPIPE. It may be told again. A replay must not be told from inside
   * the listener.
   */
  default void closeStdout() {}

  /** Cuts a recording because nobody reads the output any more. */
  default void abandon() {}
}
