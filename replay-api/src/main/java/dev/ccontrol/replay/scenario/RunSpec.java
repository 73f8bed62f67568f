package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Policy;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program to run on a terminal, and the policy that it runs under.
 *
 * @param command an absolute path that the policy allows; under an {@linkplain Policy#automatic
 *     automatic} policy also a relative path or a name on the {@code PATH}
 * @param args the arguments, passed as they are
 * @param cwd an absolute folder, or null for the policy's
 * @param size the terminal's size at the start
 * @param policy what the program may do
 */
public record RunSpec(
    String command, List<String> args, @Nullable Path cwd, TerminalSize size, Policy policy) {
  /** The most rows, and the most columns, that a run's terminal can start with. */
  public static final int MAX_SIZE = 1000;

  /** Refuses a relative folder or too large a terminal with {@code E_CLI_INVALID_ARG}. */
  public RunSpec {
    args = List.copyOf(args);
    requireFit(size, MAX_SIZE);
    if (cwd != null && !cwd.isAbsolute()) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "the working folder \"" + cwd + "\" is relative; give an absolute path");
    }
  }

  static void requireFit(TerminalSize size, int max) {
    if (size.rows() > max || size.cols() > max) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "a run's terminal cannot have " + size + "; use 1 to " + max);
    }
  }

  /** A run on a terminal of 24 by 80. */
  public static RunSpec of(Policy policy, String command, String... args) {
    return new RunSpec(command, List.of(args), null, TerminalSize.DEFAULT, policy);
  }

  /** Runs in this folder. */
  public RunSpec withCwd(Path folder) {
    return new RunSpec(command, args, folder, size, policy);
  }

  /** Starts on a terminal of this size. */
  public RunSpec withSize(int rows, int cols) {
    return new RunSpec(command, args, cwd, new TerminalSize(rows, cols), policy);
  }

  /** Runs under this policy. */
  public RunSpec withPolicy(Policy other) {
    return new RunSpec(command, args, cwd, size, other);
  }

  /** Names the program only: arguments may hold secrets. */
  @Override
  public String toString() {
    return "RunSpec[" + command + "]";
  }
}
