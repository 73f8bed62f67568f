package dev.ccontrol.replay.screen;

import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a scope has done with {@linkplain Snapshot snapshot} files.
 *
 * @param written the files that it made or updated
 * @param unused the files in its folder that it has not asked for
 */
public record SnapshotSummary(List<Path> written, List<Path> unused) {
  /** Copies the lists. */
  public SnapshotSummary {
    written = List.copyOf(written);
    unused = List.copyOf(unused);
  }

  /** Returns a heading and an indented line for each file; empty if there is nothing to say. */
  public String report() {
    return section("Snapshots written; review and commit them:", written)
        + section("Snapshots that no test uses; delete them:", unused);
  }

  private static String section(String heading, List<Path> files) {
    return files.isEmpty()
        ? ""
        : files.stream()
            .sorted()
            .map(file -> "  " + TerminalText.visible(file.toString()) + "\n")
            .collect(Collectors.joining("", heading + "\n", ""));
  }
}
