package dev.ccontrol.replay.cli.testrun;

import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.report.TraceCommand;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.picture.ScreenPicture;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.spi.ScratchFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where each failed test leaves its artifacts and its trace. Programs may be able to write there,
 * so this is done when all have ended, and follows no link that they have left.
 */
final class ResultFolders {
  private final Path shown;
  private final OutputPath root;
  private final ScratchFolders folders;

  ResultFolders(Path root, ScratchFolders folders) throws IOException {
    this.shown = root;
    this.root = OutputPath.of(root);
    this.folders = folders;
  }

  static boolean holdsArtifacts(Path folder) {
    return Files.exists(folder.resolve("checksums.json"))
        && Files.exists(folder.resolve("run.json"));
  }

  /** Replaces what the test left in an earlier run, and returns its trace if it has one. */
  Optional<Path> keep(TestOutcome outcome) throws IOException {
    Path name = outcome.test().resultFolder();
    Path artifacts = outcome.artifacts();
    if (artifacts == null && !holdsArtifacts(shown.resolve(name))) {
      return Optional.empty();
    }
    Path folder = root.resolve(name).checked();
    if (Files.exists(folder) && !holdsArtifacts(folder)) {
      throw new ReplayException(
          ErrorCode.E_IO,
          shown.resolve(name)
              + " is in the way of a trace; move it, or name another folder with --artifacts");
    }
    folders.remove(folder);
    if (artifacts == null) {
      // Deleting fails at the first folder that still holds something.
      Path above = folder.getParent();
      while (above != null && above.startsWith(root.real()) && above.toFile().delete()) {
        above = above.getParent();
      }
      return Optional.empty();
    }
    TraceCommand.write(artifacts, artifacts.resolve("trace.html"));
    Observation last = Adapters.artifacts().read(artifacts).result().finalObservation();
    if (last != null) {
      Files.write(artifacts.resolve("screen.png"), ScreenPicture.png(last.screen()));
    }
    Files.createDirectories(folder);
    folders.mirror(artifacts, folder, path -> true);
    return Optional.of(shown.resolve(name).resolve("trace.html"));
  }
}
