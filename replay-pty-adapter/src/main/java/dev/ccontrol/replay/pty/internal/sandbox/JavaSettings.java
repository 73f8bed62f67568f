package dev.ccontrol.replay.pty.internal.sandbox;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Finds the settings without which a distribution's JDK does not start. Each distribution moves
 * them to another place in /etc, and links to that. The folder "management" beside them may hold
 * passwords, and is left out.
 */
final class JavaSettings {
  private JavaSettings() {}

  /**
   * Returns the paths, some of which may not exist.
   *
   * @param root the folder that holds {@code usr} and {@code etc}, which is {@code /} except in
   *     tests
   */
  static Stream<Path> below(Path root) {
    File[] jdks = root.resolve("usr/lib/jvm").toFile().listFiles();
    return Stream.of(Objects.requireNonNullElse(jdks, new File[0]))
        .map(jdk -> PathWalk.of(jdk.toPath()).end())
        .distinct()
        .flatMap(JavaSettings::securityFolders)
        .filter(security -> security.startsWith(root.resolve("etc")))
        .flatMap(
            security ->
                Stream.of("security", "logging.properties", "net.properties")
                    .map(security::resolveSibling));
  }

  /** Follows a file in each, since some distributions link the files and others the folders. */
  private static Stream<Path> securityFolders(Path jdk) {
    return Stream.of(
            "conf/security/java.security",
            "lib/security/default.policy",
            "jre/lib/security/java.security")
        .map(file -> PathWalk.of(jdk.resolve(file)).end().resolveSibling(".").normalize());
  }
}
