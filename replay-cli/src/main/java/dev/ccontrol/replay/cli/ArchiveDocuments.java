package dev.ccontrol.replay.cli;

import dev.ccontrol.replay.cli.command.Dispatcher;
import dev.ccontrol.replay.cli.command.Streams;
import dev.ccontrol.replay.cli.packaging.ManPage;
import dev.ccontrol.replay.cli.packaging.Notices;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;

/** Writes the distribution's man page and third-party notices. The build runs it. */
public final class ArchiveDocuments {
  private ArchiveDocuments() {}

  /**
   * Takes the folder to write to, the version, the build's timestamp, the local Maven repository,
   * the folder of licence texts, and the classpath of all that is bundled.
   */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Files.writeString(
        Files.createDirectories(folder.resolve("man/man1")).resolve("ccontrol.1"),
        ManPage.of(
            new Dispatcher(new RootCommand(), Streams.ofProcess()).allCommands(),
            args[1],
            OffsetDateTime.parse(args[2]).toLocalDate()));

    List<Path> classpath =
        Arrays.stream(args[5].split(File.pathSeparator, -1)).map(Path::of).toList();
    Files.writeString(
        folder.resolve("THIRD-PARTY-NOTICES.txt"),
        Notices.of(classpath, Path.of(args[3]), Path.of(args[4])));
  }
}
