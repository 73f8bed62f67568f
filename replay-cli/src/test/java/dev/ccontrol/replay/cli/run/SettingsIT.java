package dev.ccontrol.replay.cli.run;

import static dev.ccontrol.replay.cli.run.TapeFilesIT.tape;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flags, variables and the config file. */
class SettingsIT {
  private static final String CONFIG = "../home/.claude-control/config.json";

  private Ccontrol cli;

  @BeforeEach
  void setUp(@TempDir Path temporary) {
    cli = Ccontrol.in(temporary);
  }

  @Test
  void flagsBeatVariablesWhichBeatTheConfigFile() {
    cli.write("../home/kept/greet/a.json5", tape("greet", "config"));
    cli.write("by-variable/greet/a.json5", tape("greet", "variable"));
    cli.write("by-flag/greet/a.json5", tape("greet", "flag"));
    cli.write(CONFIG, "{\"replay\": {\"tapes_path\": \"~/kept\"}}");
    Ccontrol withVariable = cli.withEnv("CCONTROL_TAPES", "by-variable");

    assertThat(cli.run("play", "greet").out()).isEqualTo("config\n");
    assertThat(withVariable.run("play", "greet").out()).isEqualTo("variable\n");
    assertThat(withVariable.run("play", "--tapes", "by-flag", "greet").out()).isEqualTo("flag\n");
  }

  @Test
  void onlyAFlagLetsPlayStartTheRealProgram() {
    cli.write(CONFIG, "{\"replay\": {\"record\": \"new\"}}");
    Ccontrol tempted = cli.withEnv("CCONTROL_FALLBACK", "proxy");
    tempted.run("play", "touch", "ran").expectError(ErrorCode.E_TAPE_MISS);
    assertThat(cli.folder().resolve("ran")).doesNotExist();

    tempted
        .run("play", "--fallback", "Not-Found", "--fallback", "Proxy", "touch", "ran")
        .expectExit(0);
    assertThat(cli.folder().resolve("ran")).exists();
    assertThat(cli.tapes()).isEmpty();
  }

  @Test
  void aBadConfigValueIsNamedWithItsFile() {
    cli.write("other.json", "{\"replay\": {\"latency\": \"soon\"}}");
    Result result = cli.run("play", "--config", "other.json", "greet");
    assertThat(result.expectError(ErrorCode.E_CLI_INVALID_ARG).err())
        .contains("replay.latency", "other.json");
  }

  @Test
  void matchingFlagsTurnAMissIntoAHit() {
    cli.withStdin("job 17\n").run("rec", "sh", "-c", "cat", "sh", "--seed", "1").expectExit(0);
    Result result =
        cli.withStdin("job 42\n")
            .run(
                "play",
                "--ignore-args",
                "--seed",
                "--normalize-regex",
                "\\d+",
                "sh",
                "-c",
                "cat",
                "sh",
                "--seed",
                "2");
    assertThat(result.expectExit(0).out()).isEqualTo("job 17\n");
  }

  @Test
  void declaredSecretsStayOutOfTheTapeAndTheLog() {
    Result result =
        cli.withEnv("PLAIN", "blue-heron-lake")
            .run(
                "rec",
                "--debug",
                "--secret-env",
                "PLAIN",
                "--secret",
                "quiet-otter",
                "--redact",
                "ticket-\\d+",
                "echo",
                "blue-heron-lake",
                "quiet-otter",
                "ticket-991");
    assertThat(result.expectExit(0).out()).isEqualTo("blue-heron-lake quiet-otter ticket-991\n");
    assertThat(result.err()).doesNotContain("heron", "otter", "ticket-991");
    assertThat(cli.tapes().get(0)).content().doesNotContain("heron", "otter", "ticket-991");
  }

  @Test
  void anInjectedFaultIsLoggedAsJsonWithSessionAndTape() throws IOException {
    cli.write("tapes/greet/a.json5", tape("greet", "hello"));
    Result result =
        cli.run(
            "play",
            "--error-rate",
            "100",
            "--error-exit-code",
            "42",
            "--log-format",
            "json",
            "greet");
    assertThat(result.expectExit(42).out()).isEmpty();
    List<JsonNode> events =
        new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(result.err()).readAll();
    assertThat(events)
        .hasSameSizeAs(result.err().lines().toList())
        .anySatisfy(
            event -> {
              assertThat(event.get("event").asText()).isEqualTo("fault");
              assertThat(event.get("session").isTextual()).isTrue();
              assertThat(event.get("tape").asText()).startsWith("greet/a");
            });
  }
}
