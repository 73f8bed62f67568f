package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.stub.LoggedCall;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Shims for programs. A subprocess that has them first on its PATH, and all its descendants, call
 * them in place of the real programs; each call is recorded or replayed by one {@link Replay}.
 * Thread-safe. Close it before the replay.
 *
 * <pre>{@code
 * try (var replay = Replay.builder().tapes(Path.of("tapes")).scope("release").build();
 *     var shims = Shims.start(replay, List.of("git"))) {
 *   shims.apply(new ProcessBuilder("./release.sh")).inheritIO().start().waitFor();
 * }
 * }</pre>
 *
 * <p>A call that misses prints the reason on its stderr and exits with 13; {@link Replay#failures}
 * lists it.
 */
public final class Shims implements AutoCloseable {
  private static final String DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";

  /** How long a background job gets to make its next call, and a stalled call to go on. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final Replay replay;
  private final ShimOptions options;
  private final ShimFolder folder;
  private final CallScopes scopes;
  private final CallServer server;
  private final BackgroundJobs jobs;
  private final Duration grace;

  /**
   * {@code processes} is {@code /proc}. Tests pass a missing folder to get the behaviour of macOS.
   */
  Shims(Replay replay, ShimOptions options, Path processes, Duration grace) {
    var tools = new PosixTools(options.environment().getOrDefault("PATH", ""));
    this.replay = replay;
    this.options = options;
    this.grace = grace;
    this.folder = ShimFolder.create(options, tools);
    this.jobs = new BackgroundJobs(processes, folder.bin());
    try {
      this.scopes =
          new CallScopes(replay, options, Path.of(folder.bin()).resolveSibling("runners"));
      this.server = CallServer.open(scopes, options, folder, tools, processes);
    } catch (RuntimeException e) {
      folder.remove();
      throw e;
    }
  }

  /**
   * Makes shims for the programs with these names, and begins to answer their calls.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if a name is empty or a path; {@code E_IO} if
   *     the temporary folder cannot hold programs
   */
  public static Shims start(Replay replay, List<String> programs) {
    return start(replay, ShimOptions.of(programs));
  }

  /** Like {@link #start(Replay, List)}, with more choices. */
  public static Shims start(Replay replay, ShimOptions options) {
    return new Shims(replay, options, Path.of("/proc"), GRACE);
  }

  /** Returns the variables to lay over the environment of a subprocess. */
  public Map<String, String> environment() {
    return variablesFor(options.environment());
  }

  /**
   * Puts the shims first on a builder's PATH, and returns that builder. Java looks a command up on
   * its own PATH, so a command that is a shimmed name is changed to its shim: set the command
   * first.
   */
  public ProcessBuilder apply(ProcessBuilder builder) {
    builder.environment().putAll(variablesFor(builder.environment()));
    var command = new ArrayList<>(builder.command());
    if (!command.isEmpty() && options.programs().contains(command.get(0))) {
      command.set(0, folder.bin() + "/" + command.get(0));
      builder.command(command);
    }
    return builder;
  }

  /**
   * Starts a process after {@link #apply}. If this JVM is killed, the shims stay and fail for as
   * long as that process runs, so that it never reaches the real programs, and are then removed.
   */
  public Process spawn(ProcessBuilder builder) throws IOException {
    return adopt(apply(builder).start());
  }

  /**
   * Does for a process that was started in another way what {@link #spawn} does, and returns it.
   */
  public Process adopt(Process process) throws IOException {
    folder.keepFor(process.pid());
    return process;
  }

  /**
   * Returns the calls of every scope that a shim has called in, in the order in which they began.
   * Still answers after {@link #close}.
   */
  public List<LoggedCall> calls() {
    return server.log();
  }

  private Map<String, String> variablesFor(Map<String, String> environment) {
    var variables = new HashMap<>(scopes.variablesFor(environment));
    variables.put("PATH", folder.bin() + ":" + environment.getOrDefault("PATH", DEFAULT_PATH));
    return Map.copyOf(variables);
  }

  /**
   * Waits without a time limit until no call runs, and then closes. Background jobs get five
   * seconds after the last call to make another. {@link #abort} on another thread ends the wait.
   *
   * @param notices told, on this thread, what is being waited for
   * @throws InterruptedException after doing what {@link #abort} does
   */
  public void finish(Consumer<String> notices) throws InterruptedException {
    finish(ChronoUnit.FOREVER.getDuration(), notices);
  }

  private void finish(Duration limit, Consumer<String> notices) throws InterruptedException {
    try {
      List<ShimCall> late = new CallWaiter(server, jobs, grace, notices).await(limit);
      if (!late.isEmpty()) {
        replay.discard();
        throw new ReplayException(
            ErrorCode.E_TIMEOUT,
            late.get(0).program()
                + " still ran "
                + limit.toMillis()
                + " ms after the shims were closed, so it was killed and no tape is saved. End it or wait for it first, or raise ShimOptions.withCloseTimeout.");
      }
    } finally {
      abort();
    }
  }

  /**
   * Closes without waiting. Calls that still run are killed, and the replay is then {@linkplain
   * Replay#discard discarded}.
   */
  public synchronized void abort() {
    if (server.closed()) {
      return;
    }
    try {
      server.close();
      scopes.end();
    } finally {
      // Without the shims, a late call would go on along the PATH and run the real program.
      folder.removeAfter(jobs.findLasting());
    }
  }

  /**
   * Like {@link #finish}, but waits only for the {@linkplain ShimOptions#withCloseTimeout timeout},
   * and gives its notices to the {@code System.Logger} named {@code dev.ccontrol}. Closing again
   * does nothing.
   *
   * @throws ReplayException {@code E_TIMEOUT} if a call had to be killed, or {@code E_IO} if the
   *     wait was interrupted; nothing is saved then
   */
  @Override
  public void close() {
    try {
      finish(
          options.closeTimeout(),
          notice -> System.getLogger("dev.ccontrol").log(System.Logger.Level.WARNING, notice));
    } catch (InterruptedException e) {
      replay.discard();
      Thread.currentThread().interrupt();
      throw new ReplayException(
          ErrorCode.E_IO, "interrupted while waiting for shimmed calls; no tape is saved", e);
    }
  }
}
