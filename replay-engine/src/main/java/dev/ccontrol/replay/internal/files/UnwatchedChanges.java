package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.spi.Disk;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Tells the user when a call's folder or a path that it names has changed, and is not watched. */
final class UnwatchedChanges {
  private final Call call;
  private final Boundaries boundaries;
  private final Disk disk;
  private final Map<Path, Optional<Disk.Status>> before = new TreeMap<>();

  UnwatchedChanges(Call call, WatchedPaths watched, Disk disk) {
    this.call = call;
    this.boundaries = watched.boundaries();
    this.disk = disk;
    for (Path path : watched.leftOut()) {
      if (!boundaries.isAdded(path)
          && !path.startsWith("/proc")
          && !path.startsWith("/dev")
          && !boundaries.isIgnored(path)
          && !boundaries.isSharedTemporaryRoot(path)) {
        before.put(path, Optional.ofNullable(disk.status(path)));
      }
    }
  }

  /** A folder's own change is explained if any of its files has been recorded. */
  void report(boolean nothingRecorded) {
    before.forEach(
        (path, was) -> {
          Disk.Status now = disk.status(path);
          boolean explained =
              now != null
                  && (now.kind() == Disk.Kind.OTHER
                      || (now.kind() == Disk.Kind.FOLDER && was.isPresent() && !nothingRecorded));
          if (!explained && !was.equals(Optional.ofNullable(now))) {
            call.warn(
                "unwatched",
                TapePaths.shown(path, call, boundaries.cwd())
                    + " changed while "
                    + call.launch().programName()
                    + " ran. It is not watched, so a replay will not change it. If it should, pass --watch with the path that was written");
          }
        });
  }
}
