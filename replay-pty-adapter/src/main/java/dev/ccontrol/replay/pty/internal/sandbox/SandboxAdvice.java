package dev.ccontrol.replay.pty.internal.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Says what would let bubblewrap work, from what it printed and from this machine's settings. */
final class SandboxAdvice {
  /** A kernel setting that blocks user namespaces at one value, and a value that allows them. */
  private record Setting(String name, String blocking, String allowing) {}

  private static final List<Setting> SETTINGS =
      List.of(
          new Setting("kernel.apparmor_restrict_unprivileged_userns", "1", "0"),
          new Setting("kernel.unprivileged_userns_clone", "0", "1"),
          new Setting("user.max_user_namespaces", "0", "15000"));

  private static final String DOCKER_OPTIONS =
      "--security-opt seccomp=unconfined --security-opt apparmor=unconfined"
          + " --security-opt systempaths=unconfined";

  private SandboxAdvice() {}

  /**
   * Returns the steps to take.
   *
   * @param root the folder that holds {@code proc}, which is {@code /} except in tests
   */
  static String of(String complaint, Path root) {
    if (complaint.contains("Unknown option")) {
      return "install bubblewrap 0.3 or newer";
    }
    if (complaint.contains("execvp setsid")) {
      return "install setsid, which is part of util-linux";
    }
    if (complaint.contains("Function not implemented")) {
      return "this bubblewrap needs a newer kernel, so install the one that the system provides";
    }
    if (complaint.contains("Can't open source")
        || complaint.contains("Can't find source path")
        || complaint.contains("Can't chdir")) {
      return "check that this user may open that path";
    }
    boolean container =
        Files.exists(root.resolve(".dockerenv")) || Files.exists(root.resolve("run/.containerenv"));
    var steps = new ArrayList<String>();
    if (container) {
      steps.add("start the container with `" + DOCKER_OPTIONS + "`");
    }
    for (Setting setting : SETTINGS) {
      if (read(root, setting).equals(setting.blocking())) {
        steps.add(command(setting) + (container ? " on its host" : ""));
      }
    }
    return steps.isEmpty()
        ? "it needs user namespaces and a fresh /proc. On Ubuntu 24.04, "
            + command(SETTINGS.get(0))
            + "; in Docker, start the container with `"
            + DOCKER_OPTIONS
            + "`"
        : "it needs user namespaces and a fresh /proc, so " + String.join(" and ", steps);
  }

  private static String command(Setting setting) {
    return "run `sudo sysctl -w " + setting.name() + "=" + setting.allowing() + "`";
  }

  private static String read(Path root, Setting setting) {
    // A setting must be read in one call, which Files.readString does not do for a size of 0.
    try (var lines =
        Files.newBufferedReader(root.resolve("proc/sys/" + setting.name().replace('.', '/')))) {
      return String.valueOf(lines.readLine());
    } catch (IOException notOnThisKernel) {
      return "";
    }
  }
}
