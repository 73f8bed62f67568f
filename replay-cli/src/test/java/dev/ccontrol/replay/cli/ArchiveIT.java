package dev.ccontrol.replay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.command.Dispatcher;
import dev.ccontrol.replay.cli.command.Streams;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The documents that the archive carries. */
class ArchiveIT {
  private static Ccontrol shell;
  private static Path unpacked;

  @BeforeAll
  static void unpack(@TempDir Path folder) {
    String name = "ccontrol-" + System.getProperty("project.version");
    shell =
        Ccontrol.in(folder)
            .withEnv("ARCHIVE", Ccontrol.DISTRIBUTION.resolveSibling(name + ".tar.gz").toString());
    shell.sh("tar -xzf \"$ARCHIVE\" --strip-components=1").expectExit(0);
    unpacked = shell.folder();
  }

  @Test
  void itHasTheWholeManual() throws IOException {
    Path root = Prerequisites.projectRoot();
    try (Stream<Path> docs = Files.walk(root.resolve("docs"))) {
      assertThat(docs.filter(Files::isRegularFile).map(file -> root.relativize(file).toString()))
          .contains("docs/cli.md", "docs/tape.schema.json")
          .allSatisfy(name -> assertThat(unpacked.resolve(name)).isNotEmptyFile());
    }
    assertThat(unpacked.resolve("README.md")).isNotEmptyFile();
  }

  @Test
  void theManPageIsValidAndHasEveryCommandOptionAndExitCode() {
    Prerequisites.program("mandoc");
    assertThat(shell.sh("mandoc -T lint -W warning man/man1/ccontrol.1").expectExit(0).out())
        .isEmpty();

    // A terminal's bold type is a character, a backspace and the character again.
    String page =
        shell
            .sh("mandoc -T ascii -O width=1000 man/man1/ccontrol.1")
            .expectExit(0)
            .out()
            .replaceAll(".\b", "");
    var nowhere = new Streams(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    assertDescribes(page, new Dispatcher(new RootCommand(), nowhere).allCommands());
    assertThat(ErrorCode.values())
        .allSatisfy(
            code ->
                assertThat(page).containsPattern("\\b" + code.exitCode() + "\\s+" + code + ": "));
    assertThat(page)
        .contains("CCONTROL_TAPE_KEY", "--redact 'acct-\\d+'")
        .containsOnlyOnce("--ignore-args RULE");
  }

  private static void assertDescribes(String page, CommandLine command) {
    assertThat(page).contains(command.getCommandSpec().qualifiedName() + " ");
    assertThat(command.getCommandSpec().options())
        .filteredOn(option -> !option.hidden())
        .allSatisfy(option -> assertThat(page).contains(option.longestName()));
    command.getSubcommands().values().forEach(below -> assertDescribes(page, below));
  }

  @Test
  void theNoticesGiveEachLibrarysLicenceAndItsText() throws IOException {
    assertThat(notices())
        .containsPattern("info.picocli:picocli \\S+\n +The Apache Software License")
        .containsPattern("com.google.guava:guava \\S+\n +Apache License") // From a parent POM.
        .containsPattern("org.postgresql:postgresql \\S+\n +BSD-2-Clause")
        .contains("TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION")
        .contains("Eclipse Public License - v 1.0", "Google Guice - Core Library")
        .contains("Unicode Character Database 15.0", "DejaVu Sans Mono 2.37", "org.ow2.asm:asm ")
        .doesNotContain("dev.ccontrol:", "assertj");
  }

  @Test
  void theNoticesCoverWhatTheJarsSayTheyHold() throws IOException {
    String notices = notices();
    for (String jar : List.of("lib/ccontrol.jar", "plugins/store-jdbc.jar")) {
      try (var zip = new ZipFile(unpacked.resolve(jar).toFile())) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          String path = entry.getName();
          if (path.matches("META-INF/maven/(?!dev.ccontrol/).*/pom.properties")) {
            var pom = new Properties();
            pom.load(zip.getInputStream(entry));
            assertThat(notices).contains(pom.get("artifactId") + " " + pom.get("version"));
          } else if (path.matches("dev/ccontrol/.*/LICENSE[^/]*")) {
            assertThat(notices)
                .contains(new String(zip.getInputStream(entry).readAllBytes(), UTF_8).strip());
          }
        }
      }
    }
  }

  private static String notices() throws IOException {
    return Files.readString(unpacked.resolve("THIRD-PARTY-NOTICES.txt"));
  }
}
