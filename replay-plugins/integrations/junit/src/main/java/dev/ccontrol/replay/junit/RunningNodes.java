package dev.ccontrol.replay.junit;

import dev.ccontrol.replay.spi.agent.StartOwner;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The classes and tests that are running, by JUnit's unique id, as the owners of starts. The
 * extension and the {@link ParallelRunListener} both report here, in either order. Thread-safe.
 */
final class RunningNodes {
  private static final Map<String, StartOwner> OWNERS = new ConcurrentHashMap<>();

  private RunningNodes() {}

  /**
   * Returns the node's owner. {@code ancestors} are the ids of the nodes around it, nearest first.
   */
  static StartOwner begin(String id, String name, Stream<String> ancestors) {
    StartOwner parent =
        ancestors.map(OWNERS::get).filter(Objects::nonNull).findFirst().orElse(null);
    return OWNERS.computeIfAbsent(id, key -> StartOwner.open(name, parent));
  }

  static void end(String id) {
    StartOwner owner = OWNERS.remove(id);
    if (owner != null) {
      owner.close();
    }
  }
}
