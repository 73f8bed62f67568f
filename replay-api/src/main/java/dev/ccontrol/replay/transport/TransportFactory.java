package dev.ccontrol.replay.transport;

import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.launch.Launch;

/** Starts programs. Implement it to record over something else than a local process. */
@FunctionalInterface
public interface TransportFactory {
  /**
   * Starts one program. Called on any thread.
   *
   * @throws LaunchException if the program is missing or not executable
   */
  Transport open(Launch launch, TransportListener listener);
}
