package dev.ccontrol.replay.cli.mcp;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user let the client start. The client has no say in the folder or the variables, because
 * the default policy grants access by those.
 */
final class AllowedPrograms {
  private final List<String> commands;
  private final @Nullable Path folder;
  private final Policy policy;

  /** With no commands, the policy's own programs are allowed. */
  AllowedPrograms(List<String> commands, @Nullable Path folder, Policy policy) {
    this.commands =
        commands.isEmpty()
            ? policy.exec().allowedExecutables().stream().map(Path::toString).toList()
            : List.copyOf(commands);
    this.folder = folder;
    this.policy = policy;
    if (this.commands.isEmpty()) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "the client could start no program. Name each with --allow PROGRAM, or list them in a --policy file.");
    }
  }

  List<String> commands() {
    return commands;
  }

  /** Returns why the programs would be refused, whatever their arguments. */
  List<RunError> denials(Replay replay) {
    return commands.stream()
        .flatMap(
            command -> replay.explainPolicy(run(command, List.of(), TerminalSize.DEFAULT)).stream())
        .distinct()
        .toList();
  }

  /** Returns the run of an allowed command, which may be named in full or by its file's name. */
  RunSpec run(String program, List<String> args, TerminalSize size) {
    String command =
        commands.contains(program)
            ? program
            : commands.stream()
                .filter(path -> path.substring(path.lastIndexOf('/') + 1).equals(program))
                .findFirst()
                .orElseThrow(() -> denial(program));
    return new RunSpec(command, args, folder, size, policy);
  }

  private ReplayException denial(String program) {
    return new ReplayException(
        ErrorCode.E_POLICY_DENIED,
        TerminalText.quote(program)
            + " is not allowed; this server starts only "
            + String.join(", ", commands)
            + ". The user can add a program with --allow where the server is registered.");
  }
}
