package dev.ccontrol.replay.cli.tapes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.cast.CastVersion;
import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.options.SecretOptions;
import dev.ccontrol.replay.tools.TapeTools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

/** The commands that convert between tapes and asciicasts. */
final class CastCommands {
  private CastCommands() {}

  @Command(
      header = "Write a tape as an asciicast.",
      description =
          "The cast has the echo, *** for secrets and a short pause before each input. It has no files.",
      footer = "  ccontrol tapes export --format cast -o demo.cast sqlite3/count.json5")
  static final class Export extends ToolCommand {
    enum Format {
      CAST,
      CAST_V2,
      CAST_V3
    }

    private final Arg<Format> format =
        option(
                "--format",
                "FORMAT",
                Format.class,
                "cast (version 2, the default), cast-v2 or cast-v3.")
            .byDefault(Format.CAST);

    private final Arg<Path> output =
        option("-o", "FILE", Path.class, "Where to write it. Default: stdout.").orNamed("--output");

    private final Arg<String> tape =
        operand("TAPE", String.class, "A tape's id or file.").required();

    @Override
    int run(TapeTools tools) throws IOException {
      var cast = new ByteArrayOutputStream();
      tools.exportCast(
          tape.value(), format.value() == Format.CAST_V3 ? CastVersion.V3 : CastVersion.V2, cast);
      if (!output.given()) {
        out().print(cast.toString(UTF_8));
        return 0;
      }
      Files.write(output.value(), cast.toByteArray());
      if (json()) {
        result(Map.of("output", output.value()));
      }
      return 0;
    }
  }

  @Command(
      header = "Save an asciicast (version 2 or 3) as a tape.",
      description =
          "The tape is masked like a recording. It stands in for COMMAND, else for the cast's own command, else for its shell. Echoed keys become lines, and markers become annotations. A cast may be up to 64 MiB.",
      footer = {
        "  ccontrol tapes import demo.cast                  for the cast's own command",
        "  ccontrol tapes import demo.cast -- sqlite3 db    to stand in for this one"
      })
  static final class Import extends ToolCommand {
    private final Arg<Path> file = operand("FILE", Path.class, "The cast.").required();

    private final Arg<List<String>> command =
        operands("COMMAND", "The program and arguments that the tape is for.");

    Import() {
      include(new SecretOptions());
    }

    @Override
    int run(TapeTools tools) throws IOException {
      try (InputStream cast = Files.newInputStream(file.value())) {
        String id = tools.importCast(file.value().toString(), cast, command.value());
        out().println(json() ? Adapters.json().pretty(Map.of("id", id)) : id);
      }
      return 0;
    }
  }
}
