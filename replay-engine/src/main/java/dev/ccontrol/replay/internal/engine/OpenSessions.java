package dev.ccontrol.replay.internal.engine;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.transport.Transport;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has to be closed if the {@code Replay} is closed first. Thread-safe. */
final class OpenSessions {
  private final Set<Runnable> closers = new LinkedHashSet<>();
  private boolean closed;

  synchronized void requireOpen() {
    if (closed) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG, "this Replay has been closed; build another one");
    }
  }

  /** Returns what takes the closer off the list again. */
  synchronized Runnable add(Runnable closer) {
    closers.add(closer);
    return () -> remove(closer);
  }

  /** Returns the transport as its caller should have it. */
  Transport track(Transport transport) {
    return new ClosingTransport(transport, add(transport::close));
  }

  private synchronized void remove(Runnable closer) {
    closers.remove(closer);
  }

  /**
   * Refuses further launches. Returns what is still to be closed, or null if this has been called
   * before.
   */
  synchronized @Nullable List<Runnable> shutDown() {
    List<Runnable> left = closed ? null : List.copyOf(closers);
    closed = true;
    return left;
  }
}
