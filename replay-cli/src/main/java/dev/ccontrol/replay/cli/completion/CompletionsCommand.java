package dev.ccontrol.replay.cli.completion;

import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ccontrol completions}. */
@Command(
    header = "Print a completion script for bash, zsh or fish.",
    footer = {
      "  source <(ccontrol completions bash)      in ~/.bashrc",
      "  source <(ccontrol completions zsh)       in ~/.zshrc, after compinit",
      "  ccontrol completions fish | source       in ~/.config/fish/config.fish"
    })
public final class CompletionsCommand extends CliCommand {
  enum Shell {
    BASH,
    ZSH,
    FISH
  }

  @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash, zsh or fish.")
  private @Nullable Shell operand;

  @Option(names = "--shell", paramLabel = "SHELL", description = "The same, as an option.")
  private @Nullable Shell option;

  CompletionsCommand() {}

  @Override
  protected int run() {
    Shell shell = operand != null ? operand : option;
    if (shell == null || (option != null && option != shell)) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG, "name one shell: ccontrol completions bash, zsh or fish.");
    }
    List<Syntax> commands = Syntax.ofAll(dispatcher().allCommands());
    out()
        .print(
            switch (shell) {
              case BASH -> BashScript.of(commands);
              case ZSH -> ZshScript.of(commands);
              case FISH -> FishScript.of(commands);
            });
    return 0;
  }
}
