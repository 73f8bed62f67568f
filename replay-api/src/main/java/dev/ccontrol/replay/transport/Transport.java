package dev.ccontrol.replay.transport;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.text.Bytes;
import java.time.Duration;
import java.util.OptionalLong;

/**
 * A running program, real or replayed. Input goes in through these methods; output and the ending
 * come back through the {@link TransportListener} it was opened with.
 *
 * <p>Methods may be called from any thread, and {@link #close} and {@link #signal} while another
 * call is blocked. Input sent after the program has ended is dropped. Only {@link #write}, {@link
 * #sendEof}, {@link #resize}, {@link #signal} and {@link #close} need implementing.
 */
public interface Transport extends AutoCloseable {
  /**
   * Sends bytes, blocking while the program's input is full.
   *
   * @return how the input was taken
   * @throws ReplayException if the bytes cannot arrive whole, or no tape has an answer
   */
  InputMode write(Bytes data);

  /** Ends the input: Ctrl-D on a PTY, closing stdin on pipes. */
  void sendEof();

  /** Changes the terminal's size. Does nothing on pipes. */
  void resize(TerminalSize size);

  /** Sends a signal to the program's process group. */
  void signal(Signal signal);

  /**
   * Ends the program and its process group if they still run, and frees everything. When it returns
   * the listener has had its last call. Closing again does nothing.
   */
  @Override
  void close();

  /**
   * Sends a terminal's automatic answer to a query, which is never recorded or matched. May be
   * called from inside the listener, so it must neither block nor call the listener: a transport
   * that answers inside {@link #write} has to override this.
   */
  default void reply(Bytes answer) {
    write(answer);
  }

  /**
   * On pipes, closes stdin only once the program has read everything and seems to wait for more,
   * and runs {@code beforeEof} just before. If the program ends first, neither happens. Returns at
   * once.
   */
  default void sendEofWhenDrained(Runnable beforeEof) {
    beforeEof.run();
    sendEof();
  }

  /**
   * On pipes, returns how many of the bytes given to {@link #write} so far the program has taken
   * from its stdin; final once it has ended. Empty where that cannot be told. May be called from
   * inside the listener.
   */
  default OptionalLong inputConsumed() {
    return OptionalLong.empty();
  }

  /**
   * Returns how many more bytes may be written without giving the program more than it is known to
   * read: 0 once a replayed program reads no further, {@link Long#MAX_VALUE} for a real one.
   */
  default long inputWanted() {
    return Long.MAX_VALUE;
  }

  /**
   * On pipes, returns whether the program has read all that was written and seems to wait for more.
   * True where that cannot be told. Ask from one thread, again and again while it is false.
   */
  default boolean waitsForInput() {
    return true;
  }

  /**
   * Announces that the caller has sent all it means to, and is about to wait this long for output
   * or the end. Call it again whenever output has come and the wait goes on.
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
   * If the program has ended by itself, has {@link #close} spare the processes that it left
   * running, as a shell would. A sandbox spares nothing.
   *
   * @return whether one of them still had the program's output open, which is no longer read
   */
  default boolean spareBackground() {
    return false;
  }

  /** Returns the real program's process id; empty while it is replayed. */
  default OptionalLong pid() {
    return OptionalLong.empty();
  }
}
