package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.cli.options.SizeOption;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.TerminalSize;
import java.nio.file.Path;
import java.util.List;

/** The program's command line and surroundings. */
final class LaunchOptions extends OptionGroup {

  private final Arg<String> program =
      operand("PROGRAM", String.class, "A name on the PATH, or a path.").required().endingOptions();

  private final Arg<List<String>> args =
      operands("ARG", "The program's arguments: all that follows PROGRAM.");

  private final Arg<Boolean> pty =
      flag(
          "--pty",
          "Give the program a terminal, which is the default if stdin and stdout are terminals. Other stdin is typed a line at a time, and its end becomes Ctrl-D.");

  private final Arg<Boolean> pipes =
      flag("--pipes", "Give the program pipes, which is the default otherwise.");

  private final Arg<String> size =
      option(
          "--size",
          "ROWSxCOLS",
          String.class,
          "The terminal's size; implies --pty. Default: yours, or 24x80.");

  private final Arg<List<String>> variables =
      repeated("--env", "NAME=VALUE", String.class, "Set a variable, which is stored and matched.");

  private final Arg<Path> cwd =
      option("--cwd", "DIR", Path.class, "Run the program in this folder.");

  String program() {
    return program.value();
  }

  List<String> args() {
    return args.value();
  }

  /** Applies the options to a launch that has the console's kind of streams. */
  Launch refine(Launch mirror) {
    Launch launch = connect(mirror);
    for (String variable : variables.value()) {
      int equals = variable.indexOf('=');
      if (equals < 1) {
        throw misuse(
            "--env needs NAME=VALUE. To store and match an inherited variable, use --allow-env NAME.");
      }
      launch = launch.withEnv(variable.substring(0, equals), variable.substring(equals + 1));
    }
    return cwd.given() ? launch.withCwd(cwd.value().toAbsolutePath()) : launch;
  }

  private Launch connect(Launch mirror) {
    if (pipes.value() && (pty.value() || size.given())) {
      throw misuse(
          "--pipes cannot go with "
              + (pty.value() ? "--pty" : "--size")
              + ". Give one or the other.");
    }
    if (pipes.value()) {
      return mirror.withPipes();
    }
    if (size.given()) {
      return mirror.withTerminal(SizeOption.parse("--size", size.value()));
    }
    return pty.value() && !mirror.onTerminal() ? mirror.withTerminal(TerminalSize.DEFAULT) : mirror;
  }
}
