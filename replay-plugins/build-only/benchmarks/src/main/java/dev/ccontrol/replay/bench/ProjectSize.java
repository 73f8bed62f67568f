package dev.ccontrol.replay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * What the size of the project adds to a call that writes a file, under {@code ccontrol with}: a
 * bash script's 21 calls of sqlite3 that each export a file, in projects of 0, 5,000 and 50,000
 * files of 1 KB. The first call is timed apart from the mean of the others.
 */
final class ProjectSize {
  private static final List<Integer> SIZES = List.of(0, 5_000, 50_000);
  private static final int FILES_PER_FOLDER = 50;

  private ProjectSize() {}

  static void measure(Workspace work, ResultTable table) throws Exception {
    String script = work.resource("files.bash");
    var rivals = new ArrayList<Callable<Double>>();
    for (int size : SIZES) {
      Command with =
          work.ccontrol("with", "--shim", "sqlite3", "--scope", "files").in(project(work, size));
      Command recording = with.with("--record", "overwrite", "bash", script);
      rivals.add(() -> millis(recording, 0));
      rivals.add(() -> millis(recording, 1));
      rivals.add(() -> millis(with.with("--record", "disabled", "bash", script), 1));
    }
    double[] ms = Rounds.medians(3, rivals);
    table.atMost(
        "What 50,000 files add to a recorded call", Math.max(0, ms[7] - ms[1]), 150, " ms");
    table.atMost("What they add to the first", ms[6] - ms[0], 150, " ms");
    table.beside(
        "That first call", ms[6], "5,000 files", ms[3], " ms", ResultTable.Goal.atMost(10));
    table.beside(
        "A replayed call among them", ms[8], "among none", ms[2], " ms", ResultTable.Goal.NONE);
  }

  private static double millis(Command command, int line) throws IOException, InterruptedException {
    return Double.parseDouble(command.run().text().lines().toList().get(line)) / 1e3;
  }

  private static Path project(Workspace work, int files) throws IOException {
    Path project = Files.createDirectory(work.resolve("project-" + files));
    for (int i = 0; i < files; i++) {
      int folder = i / FILES_PER_FOLDER;
      Path parent =
          Files.createDirectories(
              project.resolve("module" + folder / 20).resolve("package" + folder));
      Files.writeString(parent.resolve("File" + i + ".java"), "// A line of source.\n".repeat(50));
    }
    return project;
  }
}
