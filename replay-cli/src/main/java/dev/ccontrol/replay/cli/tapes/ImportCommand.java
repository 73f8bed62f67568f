package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.options.SecretOptions;
import dev.ccontrol.replay.tools.TapeTools;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    header = "Save an asciicast (version 2 or 3) as a tape.",
    footer = {
      "  ccontrol tapes import demo.cast                  for the cast's own command",
      "  ccontrol tapes import demo.cast -- sqlite3 db    to stand in for this one"
    })
final class ImportCommand extends ToolCommand {
  @Parameters(index = "0", paramLabel = "FILE", description = "The cast.")
  private Path file = Path.of("");

  @Parameters(
      index = "1..*",
      paramLabel = "COMMAND",
      description = "The program and arguments that the tape is for.")
  private List<String> command = new ArrayList<>();

  @Mixin private final SecretOptions secrets = new SecretOptions();

  @Override
  void configure(ReplayBuilder builder) {
    secrets.applyTo(builder);
  }

  @Override
  int run(TapeTools tools) throws IOException {
    try (InputStream cast = Files.newInputStream(file)) {
      String id = tools.importCast(file.toString(), cast, command);
      out().println(json() ? object().put("id", id).toPrettyString() : id);
    }
    return 0;
  }
}
