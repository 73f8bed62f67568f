package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ReplayException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Stand-ins for programs. A subprocess that has them first on its PATH, and all its descendants,
 * call them in place of the real programs; each call is recorded or replayed by one {@link Replay}.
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
 * lists it. Files that the real program wrote are not replayed.
 */
public final class Shims implements AutoCloseable {
  private static final String DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";

  private final ShimOptions options;
  private final ShimFolder folder;
  private final Switchboard switchboard;

  private Shims(ShimOptions options, ShimFolder folder, Switchboard switchboard) {
    this.options = options;
    this.folder = folder;
    this.switchboard = switchboard;
  }

  /**
   * Makes stand-ins for the programs with these names, and begins to answer their calls.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if a name is empty or a path; {@code E_IO} if
   *     the temporary folder cannot hold programs
   */
  public static Shims start(Replay replay, List<String> programs) {
    return start(replay, ShimOptions.of(programs));
  }

  /** Like {@link #start(Replay, List)}, with more choices. */
  public static Shims start(Replay replay, ShimOptions options) {
    return start(replay, options, Path.of("/proc"));
  }

  /** {@code processes} is where Linux shows processes; without it, calls go the portable way. */
  static Shims start(Replay replay, ShimOptions options, Path processes) {
    var tools = new Tools(options.environment().getOrDefault("PATH", ""));
    ShimFolder folder = ShimFolder.create(options, tools);
    try {
      return new Shims(
          options, folder, Switchboard.open(replay, options, folder, tools, processes));
    } catch (RuntimeException e) {
      folder.remove();
      throw e;
    }
  }

  /** Returns the variables to lay over the environment of a subprocess. */
  public Map<String, String> environment() {
    return Map.of("PATH", pathBefore(options.environment()));
  }

  /**
   * Puts the stand-ins first on a builder's PATH, and returns that builder. Java looks a command up
   * on its own PATH, so a command that is a shimmed name is changed to its stand-in: set the
   * command first.
   */
  public ProcessBuilder apply(ProcessBuilder builder) {
    builder.environment().put("PATH", pathBefore(builder.environment()));
    var command = new ArrayList<>(builder.command());
    if (!command.isEmpty() && options.programs().contains(command.get(0))) {
      command.set(0, folder.bin() + "/" + command.get(0));
      builder.command(command);
    }
    return builder;
  }

  /**
   * Starts a process after {@link #apply}. Should this JVM be killed, the stand-ins stay and fail
   * for as long as that process runs, so that it never reaches the real programs, and are then
   * removed.
   */
  public Process spawn(ProcessBuilder builder) throws IOException {
    Process process = apply(builder).start();
    folder.removeAfterOurDeathAnd(process);
    return process;
  }

  private String pathBefore(Map<String, String> environment) {
    return folder.bin() + ":" + environment.getOrDefault("PATH", DEFAULT_PATH);
  }

  /** Ends the calls that still run, and removes the stand-ins. Closing again does nothing. */
  @Override
  public void close() {
    try {
      switchboard.close();
    } finally {
      folder.remove();
    }
  }
}
