package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The program's command line and surroundings. */
final class LaunchOptions {
  private static final Pattern SIZE = Pattern.compile("(\\d{1,9})[xX](\\d{1,9})");

  @Parameters(index = "0", paramLabel = "PROGRAM", description = "A name on the PATH, or a path.")
  private String program = "";

  @Parameters(
      index = "1..*",
      paramLabel = "ARG",
      description = "The program's arguments: all that follows PROGRAM.")
  private List<String> args = new ArrayList<>();

  @Option(
      names = "--pty",
      description = "Give the program a terminal. The default if stdin and stdout are terminals.")
  private boolean pty;

  @Option(names = "--pipes", description = "Give the program pipes. The default otherwise.")
  private boolean pipes;

  @Option(
      names = "--size",
      paramLabel = "ROWSxCOLS",
      description = "The terminal's size; implies --pty. Default: yours, or 24x80.")
  private @Nullable String size;

  @Option(
      names = "--env",
      paramLabel = "NAME=VALUE",
      description = "Set a variable, which is stored and matched.")
  private List<String> variables = new ArrayList<>();

  @Option(names = "--cwd", paramLabel = "DIR", description = "Run the program in this folder.")
  private @Nullable Path cwd;

  String program() {
    return program;
  }

  List<String> args() {
    return args;
  }

  /** Lays the options over a launch that mirrors the console. */
  Launch refine(Launch mirror) {
    Launch launch = connect(mirror);
    for (String variable : variables) {
      int equals = variable.indexOf('=');
      if (equals < 1) {
        throw misuse(
            "--env needs NAME=VALUE. To store and match an inherited variable, use --allow-env NAME.");
      }
      launch = launch.withEnv(variable.substring(0, equals), variable.substring(equals + 1));
    }
    return cwd == null ? launch : launch.withCwd(cwd.toAbsolutePath());
  }

  private Launch connect(Launch mirror) {
    if (pipes && (pty || size != null)) {
      throw misuse(
          "--pipes cannot go with " + (pty ? "--pty" : "--size") + ". Give one or the other.");
    }
    if (pipes) {
      return mirror.withPipes();
    }
    if (size != null) {
      Matcher parts = SIZE.matcher(size);
      if (!parts.matches()) {
        throw misuse("--size is " + TerminalText.quote(size) + "; use ROWSxCOLS, such as 24x80.");
      }
      return mirror.withTerminal(
          Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }
    return pty && !mirror.onTerminal() ? mirror.withTerminal(TerminalSize.DEFAULT) : mirror;
  }

  private static ReplayException misuse(String problem) {
    return new ReplayException(ErrorCode.E_CLI_INVALID_ARG, problem);
  }
}
