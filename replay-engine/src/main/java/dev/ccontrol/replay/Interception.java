package dev.ccontrol.replay;

import dev.ccontrol.replay.error.ReplayException;
import java.util.List;

/**
 * The time during which {@link Replay#intercept} puts this JVM's starts of programs on tapes.
 *
 * <p>Interceptions may be nested or run in parallel, as may tests. A start belongs to the one on
 * whose thread it is made, or from whose thread that one was started. A {@code ThreadPoolExecutor}
 * counts too while only one has given it tasks. On any other pool, and on a thread that began
 * earlier, a start belongs to the only one that is open. If several are, it fails with {@code
 * E_TAPE_MISS} and names them.
 *
 * <p>A start on a thread whose test has ended fails. After an interception has been closed, its
 * threads run programs for real. Only the named programs are in the call log, and a start of
 * another program that has a stub fails, so that it does not run for real.
 */
public interface Interception extends AutoCloseable {
  /**
   * Lets the programs run for real again, after waiting for the calls that scripts still make
   * through shims. It may be called on any thread, and closing again does nothing.
   *
   * @throws ReplayException {@code E_TIMEOUT} if such a call had to be killed
   */
  @Override
  void close();

  /** The service through which {@code replay-agent} does the intercepting. Not for plugins. */
  interface Provider {
    /** Begins an interception that belongs to the calling thread. */
    Interception intercept(Replay replay, List<String> programs);
  }
}
