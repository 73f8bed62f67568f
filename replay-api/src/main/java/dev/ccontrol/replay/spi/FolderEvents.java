package dev.ccontrol.replay.spi;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The port through which the system tells what has changed in folders, which saves listing them
 * again. Not thread-safe.
 */
public interface FolderEvents {
  /** What {@link #watch} returns for a folder of which nothing will be told. */
  int NOT_WATCHED = -1;

  /** Gets the news. */
  interface Listener {
    /** Something happened to this entry of a folder or, given null, to any. */
    void changed(int watch, @Nullable String name);

    /** The folder has been removed or moved, and is no longer watched. */
    void ended(int watch);

    /** News has been lost, so anything may have changed. */
    void overflowed();
  }

  /**
   * Starts to watch a folder's entries. Returns a number that is the same for each name of one
   * folder, or {@link #NOT_WATCHED}.
   */
  int watch(Path folder);

  /**
   * Tells of every change that any process completed before this call, and has not been told yet.
   * Never waits.
   */
  void drain(Listener listener);
}
