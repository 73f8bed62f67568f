package dev.ccontrol.replay.console;

import java.nio.file.Path;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Looks into the pipes of another process, each named by a path such as {@code /proc/PID/fd/0}.
 * Found through {@link ServiceLoader}; called on any thread.
 */
public interface ForeignPipes {
  /** Returns a view of what waits in a pipe; empty if the system cannot give one. */
  Optional<Lookahead> lookahead(Path pipe);

  /** Returns whether a pipe is known to have no reader left. Writes nothing to it. */
  boolean hasNoReader(Path pipe);
}
