package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.options.NormalizeOptions;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.tools.TapeTools;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    header = "Compare two tapes by exchange; exit 11 if they differ.",
    footer = "  ccontrol tapes diff --normalize timestamps git/old.json5 git/new.json5")
final class DiffCommand extends ToolCommand {
  @Parameters(index = "0", paramLabel = "A", description = "A tape's id or file.")
  private String first = "";

  @Parameters(index = "1", paramLabel = "B", description = "The tape to compare it with.")
  private String second = "";

  @Mixin private final NormalizeOptions normalize = new NormalizeOptions();

  @Override
  void configure(ReplayBuilder builder) {
    normalize.applyTo(builder);
  }

  @Override
  int run(TapeTools tools) {
    Optional<String> diff = tools.diff(first, second);
    if (json()) {
      out()
          .println(
              object().put("same", diff.isEmpty()).put("diff", diff.orElse("")).toPrettyString());
    } else {
      diff.ifPresent(out()::println);
    }
    return diff.isEmpty() ? 0 : ErrorCode.E_REPLAY_MISMATCH.exitCode();
  }
}
