package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The program that {@code exec} and {@code driver} start. */
final class CommandLineOptions {
  @Parameters(
      index = "0",
      paramLabel = "PROGRAM",
      description = "An absolute path that the policy allows.")
  private String program = "";

  @Parameters(
      index = "1..*",
      paramLabel = "ARG",
      description = "The program's arguments: all that follows PROGRAM.")
  private List<String> args = new ArrayList<>();

  @Option(
      names = "--cwd",
      paramLabel = "DIR",
      description = "Run the program in this folder, given as an absolute path.")
  private @Nullable Path cwd;

  RunSpec under(Policy policy) {
    return new RunSpec(program, args, cwd, TerminalSize.DEFAULT, policy);
  }
}
