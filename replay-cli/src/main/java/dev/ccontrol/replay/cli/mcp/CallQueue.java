package dev.ccontrol.replay.cli.mcp;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * Runs the calls for one session in the order in which they came, and those for different sessions
 * side by side. A client may send {@code type} and then {@code keys} without waiting in between.
 */
final class CallQueue {
  private final Executor threads = Executors.newCachedThreadPool();
  private final Map<String, CompletableFuture<?>> latest = new HashMap<>();

  /**
   * Runs a call once the session's earlier ones are done.
   *
   * @param holdsUp false for a wait, which later calls may pass
   */
  synchronized <T> CompletableFuture<T> add(String session, boolean holdsUp, Supplier<T> call) {
    latest.values().removeIf(CompletableFuture::isDone);
    CompletableFuture<T> result =
        latest
            .getOrDefault(session, CompletableFuture.completedFuture(session))
            .handleAsync((answer, failure) -> call.get(), threads);
    if (holdsUp) {
      latest.put(session, result);
    }
    return result;
  }
}
