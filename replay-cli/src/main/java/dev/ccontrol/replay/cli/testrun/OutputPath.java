package dev.ccontrol.replay.cli.testrun;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A path that is written after the tests. The user's own links are followed beforehand, so one that
 * is found afterwards was made by a program under test.
 */
record OutputPath(Path real) {
  static OutputPath of(Path named) throws IOException {
    return new OutputPath(resolved(named.toAbsolutePath()));
  }

  private static Path resolved(Path path) throws IOException {
    Path parent = path.getParent();
    return parent == null || Files.exists(path)
        ? path.toRealPath()
        : resolved(parent).resolve(path.getFileName()).normalize();
  }

  OutputPath resolve(Path below) {
    return new OutputPath(real.resolve(below));
  }

  /** Returns the path, unless it now leads through a link. */
  Path checked() {
    for (Path each = real; each != null; each = each.getParent()) {
      if (Files.isSymbolicLink(each)) {
        throw new ReplayException(
            ErrorCode.E_IO,
            "cannot write " + real + ", since " + each + " is a symbolic link; remove that");
      }
    }
    return real;
  }
}
