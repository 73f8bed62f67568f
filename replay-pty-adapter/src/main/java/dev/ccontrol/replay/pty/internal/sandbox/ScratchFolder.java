package dev.ccontrol.replay.pty.internal.sandbox;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.spi.SandboxRules;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The home and temporary folder that a confined program gets for the time of its run. */
final class ScratchFolder {
  private ScratchFolder() {}

  /** Returns the folders below a root, by the variable that names each. */
  static Map<String, Path> folders(Path root) {
    return Map.of("HOME", root.resolve("home"), "TMPDIR", root.resolve("tmp"));
  }

  /**
   * Returns the launch with nothing inherited from this process, and the folders' variables if the
   * rules ask for them.
   */
  static Launch confined(Launch launch, SandboxRules rules, Path root) {
    var variables = new HashMap<>(Objects.requireNonNullElse(launch.baseEnv(), Map.of()));
    if (rules.scratch()) {
      folders(root).forEach((name, folder) -> variables.putIfAbsent(name, folder.toString()));
    }
    return launch.withBaseEnv(variables);
  }

  /** Makes the folders on disk, for a sandbox that cannot mount them, and returns their root. */
  static Path create() {
    try {
      Path root = Files.createTempDirectory("ccontrol-sandbox-").toRealPath();
      for (Path folder : folders(root).values()) {
        Files.createDirectory(folder);
      }
      return root;
    } catch (IOException e) {
      throw new ReplayException(ErrorCode.E_IO, "cannot make the sandbox's home folder: " + e, e);
    }
  }

  /** Removes what {@link #create} made. What cannot be removed is left to the system's clean-up. */
  static void delete(Path path) {
    File[] entries = Files.isSymbolicLink(path) ? null : path.toFile().listFiles();
    if (entries != null) {
      Stream.of(entries).map(File::toPath).forEach(ScratchFolder::delete);
    }
    path.toFile().delete();
  }
}
