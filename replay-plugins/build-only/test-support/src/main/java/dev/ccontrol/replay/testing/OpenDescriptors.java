package dev.ccontrol.replay.testing;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** This process's open descriptors, for tests that look for leaks. Linux only. */
public final class OpenDescriptors {
  private OpenDescriptors() {}

  /**
   * Returns what each one leads to, so that a failure shows what has leaked. The files in {@code
   * /sys} are left out, since the JVM reads its control group's limits there at any time.
   */
  public static List<Path> list() {
    var targets = new ArrayList<Path>();
    for (File descriptor : requireNonNull(new File("/proc/self/fd").listFiles())) {
      try {
        targets.add(Files.readSymbolicLink(descriptor.toPath()));
      } catch (IOException ignored) {
        // It was the listing's own.
      }
    }
    targets.removeIf(target -> target.startsWith("/sys"));
    return targets;
  }
}
