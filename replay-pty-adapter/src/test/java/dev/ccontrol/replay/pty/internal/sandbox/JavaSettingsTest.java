package dev.ccontrol.replay.pty.internal.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "Debian, etc/java-17-openjdk, conf/security/java.security, security/java.security",
    "RHEL, etc/java/java-17-openjdk/java-17-openjdk-17.0.9/conf, conf, .",
    "Arch, etc/java-temurin, conf, ."
  })
  void theSettingsAreFoundWhereTheirLinkLeadsButNotThePasswords(
      String distribution, String folder, String link, String target, @TempDir Path temporary)
      throws IOException {
    Path root = temporary.toRealPath();
    Path settings = root.resolve(folder);
    for (String file :
        List.of("security/java.security", "net.properties", "management/jmxremote.password")) {
      Files.createFile(withFolder(settings.resolve(file)));
    }
    Files.createSymbolicLink(
        withFolder(root.resolve("usr/lib/jvm/jdk").resolve(link)), settings.resolve(target));

    assertThat(JavaSettings.below(root).filter(Files::exists))
        .as(distribution)
        .containsExactly(settings.resolve("security"), settings.resolve("net.properties"));
  }

  private static Path withFolder(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return file;
  }
}
