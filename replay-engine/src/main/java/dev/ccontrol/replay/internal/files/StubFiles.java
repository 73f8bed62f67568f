package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes a stub's files. They have a replay's boundaries, but replace what is there, since the test
 * itself asks for them.
 */
public final class StubFiles {
  private StubFiles() {}

  /**
   * Checks every path, and then writes. A file that exists keeps its permissions.
   *
   * @param files by their paths, which may be relative to the call's working folder
   * @throws ReplayException {@code E_CLI_INVALID_ARG} for a path that may not be written
   */
  public static void write(Call call, FileTracker tracker, Map<Path, Bytes> files) {
    if (files.isEmpty()) {
      return;
    }
    Boundaries boundaries = tracker.watchedBy(call).boundaries();
    var states = new TreeMap<Path, FileState>();
    files.forEach(
        (given, content) -> {
          Path path = tracker.host().realPath(boundaries.cwd().resolve(given)).normalize();
          Disk.Status old = tracker.disk().status(path);
          String problem =
              !boundaries.contains(path, !given.isAbsolute())
                  ? "is outside the project and the temporary folders. To allow it, pass --watch with that path"
                  : boundaries.isForbidden(path)
                      ? "is in a .git folder or among ccontrol's own files"
                      : old != null && old.kind() != Disk.Kind.FILE ? "is no regular file" : null;
          if (problem != null) {
            throw new ReplayException(
                ErrorCode.E_CLI_INVALID_ARG,
                "the stub for "
                    + call.launch().programName()
                    + " cannot write "
                    + TapePaths.shown(path, call, boundaries.cwd())
                    + ", which "
                    + problem
                    + ".");
          }
          states.put(
              path,
              new FileState.Content(
                  content, old != null && old.executable(), FileState.USUAL_MODE));
        });
    tracker.replaying(states.keySet());
    tracker.disk().write(states, states.keySet());
  }
}
