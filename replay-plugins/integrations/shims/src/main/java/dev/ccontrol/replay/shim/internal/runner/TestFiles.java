package dev.ccontrol.replay.shim.internal.runner;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Looks for the file that the name of a stored test begins with. */
final class TestFiles {
  private TestFiles() {}

  /**
   * Returns whether the file exists, seen from a folder or one above it. The name is relative to
   * where the test was recorded, and this run may have been started further down.
   */
  static boolean existsFrom(Path folder, String file) {
    return Stream.iterate(folder.toFile(), Objects::nonNull, File::getParentFile)
        .anyMatch(each -> new File(each, file).exists());
  }
}
