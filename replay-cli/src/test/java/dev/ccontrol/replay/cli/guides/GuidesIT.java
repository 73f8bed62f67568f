package dev.ccontrol.replay.cli.guides;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Follows the manual's guides in an empty folder. The Java guide needs installed artifacts, so
 * {@code .ci/install-check} follows that one.
 */
class GuidesIT {
  @TempDir Path temporary;

  @Test
  void theFirstGuideWorksWithTheUnpackedArchive() throws IOException {
    Prerequisites.program("git");
    String name = "ccontrol-" + System.getProperty("project.version");
    Ccontrol cli = Ccontrol.in(temporary);
    cli.withEnv("ARCHIVE", Ccontrol.DISTRIBUTION.resolveSibling(name + ".tar.gz").toString())
        .sh("tar -xzf \"$ARCHIVE\" -C ..")
        .expectExit(0);
    Path unpacked = cli.folder().resolveSibling(name);
    follow(
        unpacked.resolve("docs/guide-shell.md"),
        cli.withEnv("PATH", unpacked.resolve("bin") + ":" + systemPath())
            // With a cache, this copy would make its class-data archive after the test has ended.
            .withEnv("XDG_CACHE_HOME", "/dev/null/unwritable"));
  }

  @ParameterizedTest
  @CsvSource({
    "README.md, sqlite3",
    "docs/guide-pytest.md, pytest sqlite3",
    "docs/guide-screen.md, vim bwrap",
    "docs/misses.md, sqlite3"
  })
  void thePageShowsWhatItsCommandsPrint(String page, String programs) throws IOException {
    Stream.of(programs.split(" ")).forEach(Prerequisites::program);
    follow(
        Prerequisites.projectRoot().resolve(page),
        Ccontrol.in(temporary)
            .withEnv("PATH", Ccontrol.DISTRIBUTION.resolve("bin") + ":" + systemPath()));
  }

  private static String systemPath() {
    return System.getProperty("java.home") + "/bin:/usr/bin:/bin";
  }

  private static void follow(Path page, Ccontrol cli) throws IOException {
    Guide guide = Guide.read(page);
    assertThat(guide.disagreements(cli.sh(guide.script()).out())).isEmpty();
  }
}
