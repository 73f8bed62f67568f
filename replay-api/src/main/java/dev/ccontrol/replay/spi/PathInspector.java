package dev.ccontrol.replay.spi;

import java.nio.file.Path;

/** The port through which the paths of a policy are looked at. Changes nothing. Thread-safe. */
public interface PathInspector {
  /**
   * Returns where an absolute path leads, following every symbolic link, also one whose target does
   * not exist yet.
   */
  Path resolve(Path path);

  /** Returns whether the path's last component is a symbolic link. */
  boolean isSymbolicLink(Path path);

  /** Returns whether anything is at the path. */
  boolean exists(Path path);

  /** Returns whether the path leads to a file that can be run. */
  boolean isExecutable(Path path);
}
