package dev.ccontrol.replay.spi.agent;

import dev.ccontrol.replay.error.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Shims that only fail, for a script whose start belongs to no one test. It may run, but its calls
 * of an intercepted program must neither reach the real one nor some test's tapes.
 */
final class RefusingShims {
  private static final String REASON = "CCONTROL_REFUSAL";
  private static final String SCRIPT =
      """
      #!/bin/sh
      printf '%%s\\n' "%s: ${0##*/} was not started: ${%s:-its test is not known.}" >&2
      exit %d
      """
          .formatted(ErrorCode.E_TAPE_MISS, REASON, ErrorCode.E_TAPE_MISS.exitCode());

  private static final Map<Set<String>, Path> FOLDERS = new HashMap<>();

  private RefusingShims() {}

  static void addTo(ProcessBuilder builder, Route.Refused route) throws IOException {
    Map<String, String> environment = builder.environment();
    environment.put(
        "PATH",
        folderFor(route.programs())
            + ":"
            + environment.getOrDefault("PATH", "/usr/local/bin:/usr/bin:/bin"));
    environment.put(REASON, route.reason());
  }

  private static synchronized Path folderFor(Set<String> programs) throws IOException {
    Path folder = FOLDERS.get(programs);
    if (folder == null) {
      folder = Files.createTempDirectory("ccontrol-refusals-");
      folder.toFile().deleteOnExit();
      for (String program : programs) {
        File shim = Files.writeString(folder.resolve(program), SCRIPT).toFile();
        shim.deleteOnExit();
        if (!shim.setExecutable(true) || !shim.canExecute()) {
          throw new IOException(
              "programs cannot run in "
                  + folder
                  + "; set java.io.tmpdir to a folder where they can");
        }
      }
      FOLDERS.put(programs, folder);
    }
    return folder;
  }
}
