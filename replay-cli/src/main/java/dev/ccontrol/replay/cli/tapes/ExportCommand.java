package dev.ccontrol.replay.cli.tapes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.cast.CastVersion;
import dev.ccontrol.replay.tools.TapeTools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Write a tape as an asciicast.",
    footer = "  ccontrol tapes export --format cast -o demo.cast sqlite3/count.json5")
final class ExportCommand extends ToolCommand {
  enum Format {
    CAST,
    CAST_V2,
    CAST_V3
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "cast (version 2, the default), cast-v2 or cast-v3.")
  private Format format = Format.CAST;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where to write it. Default: stdout.")
  private @Nullable Path output;

  @Parameters(paramLabel = "TAPE", description = "A tape's id or file.")
  private String tape = "";

  @Override
  int run(TapeTools tools) throws IOException {
    var cast = new ByteArrayOutputStream();
    tools.exportCast(tape, format == Format.CAST_V3 ? CastVersion.V3 : CastVersion.V2, cast);
    if (output == null) {
      out().print(cast.toString(UTF_8));
      return 0;
    }
    Files.write(output, cast.toByteArray());
    if (json()) {
      out().println(object().put("output", output.toString()).toPrettyString());
    }
    return 0;
  }
}
