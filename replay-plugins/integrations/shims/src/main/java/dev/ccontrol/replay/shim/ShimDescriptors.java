package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.spi.ForeignStreams;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Has a shim script use the caller's descriptors, where this process may not share them. */
record ShimDescriptors(ShimProcess shim, ShimFolder folder) implements ForeignStreams.Holder {
  @Override
  public void settle() {
    shim.proc().ifPresent(ProcEntry::settle);
  }

  @Override
  public void waiting() {
    shim.listen();
  }

  @Override
  public void skip(int descriptor, long count) {
    shim.ask("seek " + descriptor + " " + count);
  }

  @Override
  public boolean write(int descriptor, Bytes data) {
    try {
      Path file = Files.createTempFile(Path.of(folder.bin()).resolveSibling("streams"), "data", "");
      try {
        Files.write(file, data.toArray());
        return shim.ask("copy " + file.getFileName() + " " + descriptor).orElse("").equals("0");
      } finally {
        Files.delete(file);
      }
    } catch (IOException full) {
      return false;
    }
  }
}
