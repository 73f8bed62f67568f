package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.cli.options.SizeOption;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The program that {@code exec}, {@code driver} and {@code open} start. */
public final class CommandLineOptions extends OptionGroup {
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
          "--cwd",
          "DIR",
          Path.class,
          "Run the program in this folder. With --policy, give an absolute path.");
  private final Arg<String> size =
      option("--size", "ROWSxCOLS", String.class, "The terminal's size. Default: 24x80.");

  /** Returns the run that the options describe. */
  public RunSpec under(Policy policy) {
    Path folder = cwd.orNull();
    if (folder != null && policy.automatic()) {
      if (!folder.isAbsolute() && !Files.isDirectory(folder)) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG, "--cwd names " + folder + ", which is not a folder");
      }
      folder = folder.toAbsolutePath().normalize();
    }
    return new RunSpec(
        program.value(),
        args.value(),
        folder,
        size.given() ? SizeOption.parse("--size", size.value()) : TerminalSize.DEFAULT,
        policy);
  }
}
