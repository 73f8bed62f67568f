package dev.ccontrol.replay.cli.report;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cast.CastVersion;
import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.cli.options.StoreOptions;
import dev.ccontrol.replay.mode.Preset;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;

/** {@code ccontrol trace}. */
@Command(
    header = "Show a run or a tape as one HTML page that plays its screens.",
    customSynopsis = "ccontrol trace [OPTIONS] (--artifacts DIR | TAPE)",
    footer = {
      "  ccontrol trace --artifacts out --open",
      "  ccontrol trace -o count.html tapes/sqlite3/count.json5"
    })
public final class TraceCommand extends CliCommand {
  private final Arg<String> tape =
      operand("TAPE", String.class, "A tape's file, or its id in the store.");

  private final Arg<Path> artifacts =
      option("--artifacts", "DIR", Path.class, "The artifacts of a run.");

  private final Arg<Path> output =
      option("-o", "FILE", Path.class, "Where to write the page. Default: trace.html.")
          .orNamed("--output")
          .byDefault(Path.of("trace.html"));

  private final Arg<Boolean> open = flag("--open", "Show the page in a browser.");

  TraceCommand() {
    include(new StoreOptions());
  }

  @Override
  protected int run() throws IOException, InterruptedException {
    if (tape.given() == artifacts.given()) {
      throw misuse("give either a tape or --artifacts DIR");
    }
    Path source = artifacts.given() ? artifacts.value() : Path.of(tape.value());
    Pages.save(
        artifacts.given() || Files.isDirectory(source)
            ? RunTrace.page(Adapters.artifacts().read(source))
            : CastTrace.page(name(source), cast(source)),
        output.value());
    err().println("trace written to " + output.value());
    if (open.value()) {
      Pages.open(output.value());
    }
    return 0;
  }

  /** Writes the trace of an artifacts folder. */
  public static void write(Path artifacts, Path page) {
    Pages.save(RunTrace.page(Adapters.artifacts().read(artifacts)), page);
  }

  private static String name(Path source) {
    return String.valueOf(source.getFileName());
  }

  /** A tape file is copied to a temporary store, since its own folder may hold unrelated files. */
  private byte[] cast(Path source) throws IOException {
    ReplayBuilder builder = builder().preset(Preset.PLAY).summary(false);

    if (!Files.isRegularFile(source)) {
      return export(builder, source.toString());
    }
    String name = name(source).replaceFirst("(\\.json5)?$", ".json5");
    Path alone = Files.createTempDirectory("ccontrol-trace");
    try {
      Files.copy(source, alone.resolve(name));
      return export(builder.tapes(alone), name);
    } finally {
      Files.deleteIfExists(alone.resolve(name));
      Files.delete(alone);
    }
  }

  private static byte[] export(ReplayBuilder builder, String id) throws IOException {
    var cast = new ByteArrayOutputStream();
    try (Replay replay = builder.build()) {
      replay.tapes().exportCast(id, CastVersion.V3, cast);
    }
    return cast.toByteArray();
  }
}
