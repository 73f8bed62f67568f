package dev.ccontrol.replay.cli.mcp;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.session.OpenSession;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The sessions of one client, by name. Thread-safe. */
final class OpenSessions implements AutoCloseable {
  private static final int LIMIT = 100;

  /** A session with the command that it runs. */
  record Entry(String name, String command, OpenSession session) {}

  private final Replay replay;
  private final RunOptions options;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private boolean closed;

  OpenSessions(Replay replay, RunOptions options) {
    this.replay = replay;
    this.options = options;
  }

  /** Starts a program. The lock is held meanwhile, so that {@link #close} cannot miss it. */
  synchronized OpenSession open(String name, RunSpec run) {
    if (closed) {
      throw new ReplayException(ErrorCode.E_IO, "the server is stopping");
    } else if (entries.containsKey(name)) {
      throw misuse("the session " + name + " is open already. Close it, or choose another name.");
    } else if (entries.size() >= LIMIT) {
      throw misuse(LIMIT + " sessions are open, which is the limit. Close one.");
    }
    var session = start(name, run);
    entries.put(name, new Entry(name, run.command(), session));
    return session;
  }

  /**
   * Each session's artifacts go into a subfolder that has its name. The policy names the folder
   * above, so that the sandbox protects all of it, and no program can plant a link for a later
   * session.
   */
  private OpenSession start(String name, RunSpec run) {
    var artifacts = options.artifacts().orElse(run.policy().artifacts());
    if (!artifacts.enabled() || artifacts.dir() == null) {
      return OpenSession.start(replay, run, options);
    }
    return OpenSession.start(
        replay,
        run.withPolicy(run.policy().toBuilder().artifacts(artifacts).build()),
        options.withArtifacts(artifacts.dir().resolve(name), artifacts.overwrite()));
  }

  synchronized OpenSession get(String name) {
    Entry entry = entries.get(name);
    if (entry == null) {
      throw misuse(
          "there is no session "
              + name
              + (entries.isEmpty()
                  ? "; none is open."
                  : "; these are open: " + String.join(", ", entries.keySet())));
    }
    return entry.session();
  }

  synchronized List<Entry> all() {
    return List.copyOf(entries.values());
  }

  /**
   * Ends a session's program and saves its tape. The name is free afterwards even if that fails.
   */
  void close(String name) {
    try {
      get(name).close();
    } finally {
      synchronized (this) {
        entries.remove(name);
      }
    }
  }

  /** Ends all the programs at once, since each may take a while, and throws the first failure. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    try {
      CompletableFuture.allOf(
              all().stream()
                  .map(
                      entry ->
                          CompletableFuture.runAsync(
                              entry.session()::close,
                              task -> new Thread(task, "ccontrol-mcp-close").start()))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof ReplayException failure ? failure : e;
    }
  }

  private static ReplayException misuse(String problem) {
    return new ReplayException(ErrorCode.E_CLI_INVALID_ARG, problem);
  }
}
