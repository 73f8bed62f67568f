package dev.ccontrol.replay.internal.engine;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.transport.Transport;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The transports that have not been closed yet, so that closing the {@code Replay} can close them.
 * Thread-safe.
 */
final class OpenTransports {
  private final Set<Transport> open = new LinkedHashSet<>();
  private boolean closed;

  synchronized void requireOpen() {
    if (closed) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG, "this Replay has been closed; build another one");
    }
  }

  /** Returns the transport as its caller should have it. */
  synchronized Transport add(Transport transport) {
    open.add(transport);
    return new ClosingTransport(transport, () -> remove(transport));
  }

  private synchronized void remove(Transport transport) {
    open.remove(transport);
  }

  /**
   * Refuses further launches. Returns what is still open, or null if this has been called before.
   */
  synchronized @Nullable List<Transport> shutDown() {
    List<Transport> left = closed ? null : List.copyOf(open);
    closed = true;
    return left;
  }
}
