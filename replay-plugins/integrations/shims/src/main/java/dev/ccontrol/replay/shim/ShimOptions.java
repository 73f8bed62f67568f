package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.TerminalText;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which programs {@link Shims} stands in for, and how. Immutable. */
public final class ShimOptions {
  private final Set<String> programs;
  private final Set<String> withoutStdin;
  private final boolean pipes;
  private final Map<String, String> environment;
  private final Duration closeTimeout;
  private final @Nullable SuiteOptions suite;

  private ShimOptions(
      Set<String> programs,
      Set<String> withoutStdin,
      boolean pipes,
      Map<String, String> environment,
      Duration closeTimeout,
      @Nullable SuiteOptions suite) {
    this.suite = suite;
    this.closeTimeout = closeTimeout;
    this.programs = programs;
    this.withoutStdin = withoutStdin;
    this.pipes = pipes;
    this.environment = environment;
  }

  /**
   * Stands in for the programs with these names.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if a name is empty or a path
   */
  public static ShimOptions of(List<String> programs) {
    for (String name : programs) {
      if (Set.of("", ".", "..").contains(name)
          || name.chars().anyMatch(c -> c == '/' || Character.isISOControl(c))) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG,
            "cannot shim "
                + TerminalText.quote(name)
                + ": give the name that is looked up on the PATH, such as git. A call by path does not reach a shim.");
      }
    }
    return new ShimOptions(
        Set.copyOf(programs), Set.of(), false, System.getenv(), Duration.ofMinutes(1), null);
  }

  /**
   * Gives these shimmed programs an empty stdin, and leaves the caller's untouched. Use it where
   * ccontrol cannot see how much a program reads, as on macOS.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if one of them is not shimmed
   */
  public ShimOptions withoutStdin(List<String> names) {
    for (String name : names) {
      if (!programs.contains(name)) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG,
            TerminalText.quote(name)
                + " is to get no stdin, but is not shimmed. Shim it too, or correct the name.");
      }
    }
    return new ShimOptions(programs, Set.copyOf(names), pipes, environment, closeTimeout, suite);
  }

  /**
   * Runs every call on separate pipes, even one at a terminal or with {@code 2>&1}, so that the
   * tapes do not depend on where the output went.
   */
  public ShimOptions withPipes() {
    return new ShimOptions(programs, withoutStdin, true, environment, closeTimeout, suite);
  }

  /**
   * Takes this for the environment that subprocesses inherit, instead of this process's. Only where
   * a call's variables differ from it are they stored and matched.
   */
  public ShimOptions withEnvironment(Map<String, String> inherited) {
    return new ShimOptions(
        programs, withoutStdin, pipes, Map.copyOf(inherited), closeTimeout, suite);
  }

  /** Sets how long {@link Shims#close} waits for calls that still run. Default: one minute. */
  public ShimOptions withCloseTimeout(Duration timeout) {
    return new ShimOptions(programs, withoutStdin, pipes, environment, timeout, suite);
  }

  /**
   * Gives each test that pytest, bats or another runner runs a scope of its own, as {@code ccontrol
   * with} does.
   */
  public ShimOptions withSuite(SuiteOptions tests) {
    return new ShimOptions(programs, withoutStdin, pipes, environment, closeTimeout, tests);
  }

  @Nullable SuiteOptions suite() {
    return suite;
  }

  Duration closeTimeout() {
    return closeTimeout;
  }

  Set<String> programs() {
    return programs;
  }

  boolean givesStdin(String program) {
    return !withoutStdin.contains(program);
  }

  boolean pipes() {
    return pipes;
  }

  Map<String, String> environment() {
    return environment;
  }
}
