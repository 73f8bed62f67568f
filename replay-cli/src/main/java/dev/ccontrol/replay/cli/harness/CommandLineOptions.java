package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunSpec;
import java.nio.file.Path;
import java.util.List;

/** The program that {@code exec} and {@code driver} start. */
final class CommandLineOptions extends OptionGroup {
  private final Arg<String> program =
      operand(
              "PROGRAM",
              String.class,
              "A name on the PATH, or a path. With --policy, an absolute path that it allows.")
          .required()
          .endingOptions();

  private final Arg<List<String>> args =
      operands("ARG", "The program's arguments: all that follows PROGRAM.");

  private final Arg<Path> cwd =
      option(
          "--cwd", "DIR", Path.class, "Run the program in this folder, given as an absolute path.");

  RunSpec under(Policy policy) {
    return new RunSpec(program.value(), args.value(), cwd.orNull(), TerminalSize.DEFAULT, policy);
  }
}
