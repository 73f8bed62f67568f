package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.junit.UseTapes;
import dev.ccontrol.replay.spi.JsonFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.junit.jupiter.MockitoExtension;

/** Uses each of ccontrol's libraries beside the application's own. */
@ExtendWith(MockitoExtension.class)
@UseTapes(programs = "deployer")
class CrowdedTest {
  private static String version;

  private static String firstLine(String... command) throws IOException {
    return new ProcessBuilder(command).start().inputReader().readLine();
  }

  @BeforeAll
  static void askOnce() throws IOException {
    version = firstLine("deployer", "version");
  }

  @Test
  void theApplicationKeepsItsLibraries() throws IOException {
    assertEquals("{\"version\":\"deployer 1.2\"}", new Inventory().describe(version));
  }

  @Test
  void mockitoMayChangeTheSameClass() throws IOException {
    ProcessBuilder mocked = mock(ProcessBuilder.class);
    when(mocked.start()).thenThrow(new IOException("mocked"));
    assertThrows(IOException.class, mocked::start);
    assertEquals(version, firstLine("deployer", "version"));
  }

  /** Recorded with one version of JUnit, and replayed with others. */
  @ParameterizedTest
  @ValueSource(strings = {"plain", "Two words", "a \"quote\"", "back\\slash", "tab\there"})
  void casesKeepTheirNames(String text) throws IOException {
    assertEquals(text, firstLine("deployer", "echo", text));
  }

  @ParameterizedTest(name = "{index}: {0} gives {1}")
  @CsvSource({"1, 1", "x, x"})
  void soDoNamedOnes(String text, String expected) throws IOException {
    assertEquals(expected, firstLine("deployer", "echo", text));
  }

  @Test
  @UseTapes(tapes = "jdbc:sqlite:tapes.db")
  void aTerminalSessionGoesIntoADatabase(Replay replay) {
    var deployer = replay.spawn("deployer", "ask");
    deployer.expect("name? ");
    deployer.sendLine("Ada");
    assertEquals("hello Ada\n", deployer.expectEof().text());
  }

  @Test
  void aPluginJarLoads() {
    try (var replay = Replay.builder().plugins(Path.of("plugins")).build()) {
      assertTrue(replay.plugins().toString().contains("example"), replay.plugins().toString());
    }
  }

  @Test
  void yamlSchemasAndJsonWork(Replay replay, @TempDir Path folder) throws IOException {
    var scenario = replay.loadScenario(Path.of("src/test/resources/scenario.yaml"));
    JsonFormat json = ServiceLoader.load(JsonFormat.class).findFirst().orElseThrow();
    assertTrue(json.pretty(scenario.run().policy()).contains("sandbox"));
    Files.writeString(
        Files.createDirectory(folder.resolve("cat")).resolve("bad.json5"),
        "{meta: {program: 'cat', args: [1]}, exchanges: [{output: {chunks: []}}]}");
    try (var other = Replay.builder().tapes(folder).build()) {
      assertTrue(other.tapes().validate(List.of()).toString().contains("string expected"));
    }
  }
}
