package dev.ccontrol.replay;

import dev.ccontrol.replay.error.ReplayException;
import java.util.List;

/** The time during which {@link Replay#intercept} puts this JVM's starts of programs on tapes. */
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
