package dev.ccontrol.replay.fs.internal.scenario;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.PathInspector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;

/** Looks at paths on the local disk. */
public final class DiskPaths implements PathInspector {
  /** As many links as Linux follows. */
  private static final int MAX_LINKS = 40;

  /** Creates the inspector; it keeps no state. */
  public DiskPaths() {}

  @Override
  public Path resolve(Path path) {
    Path root = requireNonNull(path.getRoot());
    Path at = root;
    var ahead = new ArrayDeque<Path>();
    path.forEach(ahead::add);
    int links = 0;
    while (!ahead.isEmpty()) {
      Path next = at.resolve(ahead.remove()).normalize();
      if (!Files.isSymbolicLink(next)) {
        at = next;
      } else if (++links > MAX_LINKS) {
        throw new ReplayException(
            ErrorCode.E_IO, "cannot tell where " + path + " leads: its symbolic links form a loop");
      } else {
        Path target = target(next);
        for (int i = target.getNameCount() - 1; i >= 0; i--) {
          ahead.push(target.getName(i));
        }
        at = target.isAbsolute() ? root : at;
      }
    }
    return at;
  }

  private static Path target(Path link) {
    try {
      return Files.readSymbolicLink(link);
    } catch (IOException e) {
      throw new ReplayException(ErrorCode.E_IO, "cannot read the symbolic link " + link, e);
    }
  }

  @Override
  public boolean isSymbolicLink(Path path) {
    return Files.isSymbolicLink(path);
  }

  @Override
  public boolean exists(Path path) {
    return Files.exists(path) || Files.isSymbolicLink(path);
  }

  @Override
  public boolean isExecutable(Path path) {
    return Files.isRegularFile(path) && Files.isExecutable(path);
  }
}
