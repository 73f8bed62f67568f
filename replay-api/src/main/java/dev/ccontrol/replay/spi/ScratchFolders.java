package dev.ccontrol.replay.spi;

import java.nio.file.Path;
import java.util.function.Predicate;

/** Makes temporary folders for programs to run in. Failures are {@code E_IO}. */
public interface ScratchFolders {
  /** Creates an empty folder that only this user can enter. */
  Path create();

  /** Creates a folder, with its parents, inside one that {@link #create} returned. */
  void createInside(Path folder);

  /**
   * Makes a folder that ccontrol has made hold the same as another. A file that has the same size,
   * time and permissions in both is not copied again, and one that cannot be read is left out. A
   * link into the original leads into the copy.
   *
   * @param wanted tells the paths of the original that are copied
   */
  void mirror(Path original, Path copy, Predicate<Path> wanted);

  /** Removes a folder that ccontrol has made, with all that it holds, following no links. */
  void remove(Path scratch);
}
