package dev.ccontrol.replay.fs.internal.host;

import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.spi.ScratchFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;

/** Folders in the system's temporary folder. */
public final class LocalScratchFolders implements ScratchFolders {
  @Override
  public Path create() {
    try {
      return Files.createTempDirectory("ccontrol-").toRealPath();
    } catch (IOException e) {
      throw FileErrors.cannot("create a temporary folder", e);
    }
  }

  @Override
  public void createInside(Path folder) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw FileErrors.cannot("create a temporary folder", e);
    }
  }

  @Override
  public void mirror(Path original, Path copy, Predicate<Path> wanted) {
    try {
      new FolderMirror(original, copy, wanted).run();
    } catch (IOException e) {
      throw FileErrors.cannot("copy " + original + " to a temporary folder", e);
    }
  }

  @Override
  public void remove(Path scratch) {
    try {
      FolderMirror.delete(scratch);
    } catch (IOException e) {
      throw FileErrors.cannot("remove a temporary folder", e);
    }
  }
}
