package dev.ccontrol.replay.internal.runtime.settings;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.Host;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The user's changes to which files are watched and matched.
 *
 * @param watched paths that are watched besides those of the call, and that a replay may write to
 * @param ignored what is neither watched, matched nor written
 * @param matched what is matched although the call does not name it
 */
public record FileSettings(List<Path> watched, Globs ignored, Globs matched) {
  static FileSettings resolve(BuilderOptions options, Host host) {
    var watched = new ArrayList<Path>();
    for (Path path : options.watchedPaths) {
      Path real = host.realPath(host.workingFolder().resolve(path));
      if (host.realPath(host.home()).startsWith(real)) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG,
            real
                + " cannot be watched, since it is or holds the whole home folder. Name the files or folders in it that the program writes.");
      }
      watched.add(real);
    }
    return new FileSettings(List.copyOf(watched), options.ignoreFiles, options.matchFiles);
  }
}
