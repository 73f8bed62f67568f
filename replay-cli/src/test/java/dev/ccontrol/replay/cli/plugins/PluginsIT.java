package dev.ccontrol.replay.cli.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.match.StdinMatcher;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jars that are dropped beside the built command. */
class PluginsIT {
  private static final Path EXAMPLE =
      Prerequisites.projectRoot()
          .resolve(
              "replay-plugins/example-plugin/target/replay-example-plugin-"
                  + System.getProperty("project.version")
                  + ".jar");

  private Ccontrol cli;

  @BeforeEach
  void setUp(@TempDir Path temporary) {
    cli = Ccontrol.in(temporary);
  }

  @Test
  void theExampleJarTurnsAMissIntoAHit() throws IOException {
    Prerequisites.program("sqlite3");
    cli.withStdin("select 6 * 7;\n").run("rec", "sqlite3").expectExit(0);
    cli.withEnv("BUILT", Ccontrol.DISTRIBUTION.toString())
        .sh("mkdir -p copy/plugins && cp -r \"$BUILT/bin\" \"$BUILT/lib\" copy")
        .expectExit(0);
    Ccontrol copy =
        cli.withLauncher(cli.folder().resolve("copy/bin/ccontrol"))
            .withEnv("XDG_CACHE_HOME", "/dev/null/none")
            .withStdin("SELECT 6 * 7;\n");
    copy.run("play", "sqlite3").expectError(ErrorCode.E_TAPE_MISS);

    Files.copy(EXAMPLE, cli.folder().resolve("copy/plugins/example.jar"));
    assertThat(copy.run("play", "sqlite3").expectExit(0).out()).isEqualTo("42\n");
    assertThat(copy.run("plugins", "--disable-plugin", "sql-keywords").out())
        .containsPattern("(?m)^stdin-matcher +sql-keywords +off +example.jar$");
  }

  @Test
  void theDatabaseStoreShipsWithItsDriver() throws IOException {
    assertThat(cli.run("rec", "--silent", "--tapes", "jdbc:sqlite:tapes.db", "echo", "stored"))
        .isEqualTo(new Result(0, Bytes.utf8("stored\n"), ""));
    assertThat(
            cli.withoutPrograms()
                .run("play", "--tapes", "jdbc:sqlite:tapes.db", "echo", "stored")
                .out())
        .isEqualTo("stored\n");

    JsonNode listed = new ObjectMapper().readTree(cli.run("plugins", "--json").expectExit(0).out());
    assertThat(listed)
        .anySatisfy(
            plugin -> {
              assertThat(plugin.get("name").asText()).isEqualTo("jdbc");
              assertThat(plugin.get("source").asText()).endsWith("plugins/store-jdbc.jar");
            });
  }

  @Test
  void clashingNamesAreAnErrorThatNamesBothJars() throws IOException {
    matcherJar("rival.jar", "sql-keywords", "return MatchResult.mismatch(\"no\");");
    Files.copy(EXAMPLE, cli.folder().resolve("jars/example.jar"));
    assertThat(
            cli.run("plugins", "--plugins", "jars").expectError(ErrorCode.E_CLI_INVALID_ARG).err())
        .contains("sql-keywords", "example.jar", "rival.jar");
  }

  @Test
  void aBrokenJarIsNamed() {
    cli.write("jars/half.jar", "PK");
    assertThat(
            cli.run("play", "--plugins", "jars", "true")
                .expectError(ErrorCode.E_CLI_INVALID_ARG)
                .err())
        .contains("half.jar");
  }

  @Test
  void aPluginThatThrowsIsNamedWithoutAStackTrace() throws IOException {
    matcherJar("faulty.jar", "Rival", "throw new NoClassDefFoundError(\"org/example/Helper\");");
    cli.withStdin("one\n").run("rec", "cat").expectExit(0);
    Result result = cli.withStdin("two\n").run("play", "--plugins", "jars", "cat");
    assertThat(result.expectError(ErrorCode.E_INTERNAL).err())
        .contains("Rival", "org/example/Helper");
  }

  /** Builds a plugin as a third party would, against the API's jar alone. */
  private void matcherJar(String file, String name, String body) throws IOException {
    Path source =
        cli.write(
            "Rival.java",
            """
        import dev.ccontrol.replay.context.MatchingContext;
        import dev.ccontrol.replay.match.*;
        public class Rival implements StdinMatcher {
          public String name() { return "%s"; }
          public MatchResult match(String recorded, String received, MatchingContext context) { %s }
        }
        """
                .formatted(name, body));
    Path api =
        Ccontrol.DISTRIBUTION.resolve(
            "lib/replay-api-" + System.getProperty("project.version") + ".jar");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", api.toString(), source.toString()))
        .isZero();
    try (var jar =
        new JarOutputStream(
            Files.newOutputStream(
                Files.createDirectories(cli.folder().resolve("jars")).resolve(file)))) {
      jar.putNextEntry(new JarEntry("Rival.class"));
      Files.copy(source.resolveSibling("Rival.class"), jar);
      jar.putNextEntry(new JarEntry("META-INF/services/" + StdinMatcher.class.getName()));
      jar.write("Rival\n".getBytes(UTF_8));
    }
  }
}
