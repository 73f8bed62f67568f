package dev.ccontrol.replay.cli.harness;

import static dev.ccontrol.replay.cli.harness.SchemaAssertions.assertFitsOurs;
import static dev.ccontrol.replay.cli.harness.SchemaAssertions.assertFitsPtybox;
import static dev.ccontrol.replay.cli.harness.SchemaAssertions.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HarnessIT {
  private static final String UNCONFINED =
      """
      {"sandbox": "none", "sandbox_unsafe_ack": true, "network_unsafe_ack": true,
       "exec": {"allowed_executables": ["/bin/sh"], "allow_shell": true}}""";

  private Ccontrol cli;

  @BeforeEach
  void prepare(@TempDir Path folder) {
    cli = Ccontrol.in(folder);
    cli.write("policy.json", UNCONFINED);
  }

  private static String example(String name) {
    return Prerequisites.sharedData("ptybox/doc-examples/" + name).toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"readme-scenario.yaml", "first-scenario.yaml", "examples-echo-scenario.yaml"})
  void ptyboxScenariosPassUnchanged(String name) throws IOException {
    Result run =
        cli.run("--color", "never", "run", "--json", "--scenario", example(name)).expectExit(0);
    assertThat(run.out()).hasLineCount(1);
    assertThat(run.err()).isEmpty();
    JsonNode result = json(run.out());
    assertThat(result.at("/final_observation/screen/lines/0").asText()).isEqualTo("hello");
    assertFitsOurs("run-result", result);
    assertFitsPtybox("run-result", result);
  }

  @Test
  void execRunsUnderPtyboxsMinimalPolicy() throws IOException {
    JsonNode result =
        json(
            cli.run(
                    "exec",
                    "--json",
                    "--policy",
                    example("guide-minimal-policy.json"),
                    "--",
                    "/bin/echo",
                    "hi")
                .expectExit(0)
                .out());
    assertThat(result.at("/final_observation/transcript_delta").asText()).isEqualTo("hi\r\n");
    assertFitsOurs("run-result", result);
    assertFitsPtybox("run-result", result);
  }

  @Test
  void aPythonClientDrivesAShell() throws IOException {
    try (InputStream client = getClass().getResourceAsStream("/driver_client.py")) {
      cli.write("client.py", new String(client.readAllBytes(), UTF_8));
    }
    List<String> lines =
        cli.sh(Prerequisites.program("python3") + " client.py")
            .expectExit(0)
            .out()
            .lines()
            .toList();
    assertThat(lines).hasSize(22);
    for (String line : lines) {
      assertFitsOurs("driver-response", json(line));
    }
    for (String line : lines.subList(1, lines.size())) {
      // ptybox sends budget_status too, although its schema forbids it.
      assertFitsPtybox("driver-response-v2", ((ObjectNode) json(line)).without("budget_status"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "exec --json --bogus -- /bin/sh, E_CLI_INVALID_ARG, /code",
    "exec --json --cwd / -- /bin/sh, E_POLICY_DENIED, /code",
    "exec --json --policy policy.json --no-sandbox -- /bin/sh, E_POLICY_DENIED, /code",
    "run --json --scenario missing.yaml, E_IO, /code",
    "driver --policy policy.json -- /bin/cat, E_POLICY_DENIED, /error/code"
  })
  void aFailureToStartIsJsonToo(String command, ErrorCode code, String where) throws IOException {
    String out = cli.run(command.split(" ")).expectExit(code.exitCode()).out();
    assertThat(out).hasLineCount(1);
    assertThat(json(out).at(where).asText()).isEqualTo(code.name());
  }

  @Test
  void theDriverSaysWhichFieldOfThePolicyDeniedTheRun() throws IOException {
    String out = cli.run("driver", "--policy", "policy.json", "--", "/bin/ls").expectExit(2).out();
    assertThat(json(out).at("/error/context/field").asText()).isEqualTo("exec.allowed_executables");
  }

  @Test
  void aFailedStepIsReportedWithItsScreen() {
    cli.write(
        "s.yaml",
        """
        run: {command: /bin/sh, args: [-c, echo actual], policy: {path: policy.json}}
        steps:
        - {id: look, action: {type: observe}, assert: [{type: screen_contains, payload: {text: wanted}}]}
        - {id: stop, action: {type: terminate}}
        """);
    Result run = cli.run("run", "-v", "s.yaml").expectExit(5);
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .contains(
            "[1/2] failed  look",
            "[2/2] skipped stop",
            "error: E_ASSERTION_FAILED: ",
            "0 | actual",
            "run completed: Failed");
  }

  @Test
  void theLiveViewShowsTheScreenAndGivesTheTerminalBack() {
    cli.write(
        "s.yaml",
        """
        run: {command: /bin/sh, args: [-c, "echo shown; until [ -e go ]; do sleep 0.05; done"], policy: policy.json}
        steps:
        - {id: look, action: {type: observe}, assert: [{type: screen_contains, payload: {text: shown}}]}
        """);
    try (Replay replay = Replay.builder().timeout(Duration.ofSeconds(60)).build();
        var terminal = replay.spawn(cli.launch("run", "--tui", "s.yaml"))) {
      terminal.expect("shown");
      assertThat(terminal.screen().text()).contains("step 1/1: look");
      cli.write("go", "");
      assertThat(terminal.awaitExit()).isEqualTo(ExitStatus.exited(0));
      assertThat(terminal.screen().text())
          .contains("run completed: Passed")
          .doesNotContain("shown");
    }
  }

  @Test
  void explainingAPolicyListsEachDenialAndRunsNothing() throws IOException {
    JsonNode answer =
        json(
            cli.run(
                    "exec",
                    "--json",
                    "--explain-policy",
                    "--policy",
                    cli.write("empty.json", "{}").toString(),
                    "--no-sandbox",
                    "--",
                    "/bin/sh")
                .expectExit(0)
                .out());
    assertThat(answer.get("allowed").asBoolean()).isFalse();
    assertThat(answer.findValuesAsText("field"))
        .containsExactly("sandbox_unsafe_ack", "network_unsafe_ack", "exec.allowed_executables");
  }

  @Test
  void aFreshPolicyRunsItsProgramInTheSandbox() throws IOException {
    Prerequisites.program("bwrap");
    cli.write("inside.txt", "seen\n");
    cli.write("../outside.txt", "hidden\n");
    String policy = cli.run("policy", "init", "--", "/bin/cat").expectExit(0).out();
    assertFitsOurs("policy", json(policy));
    cli.write("policy.json", policy);
    Result exec =
        cli.run(
            "exec",
            "--json",
            "--policy",
            "policy.json",
            "/bin/cat",
            "inside.txt",
            "../outside.txt");
    Prerequisites.require(exec.exit() != ErrorCode.E_SANDBOX_UNAVAILABLE.exitCode(), exec.out());
    assertThat(exec.expectExit(6).out()).contains("seen", "No such file").doesNotContain("hidden");
    assertThat(
            cli.run("rec", "--policy", "policy.json", "cat", "inside.txt", "../outside.txt")
                .expectExit(1)
                .out())
        .isEqualTo("seen\n");
    cli.run("play", "cat", "inside.txt", "../outside.txt").expectExit(1);
    cli.run("rec", "--policy", "policy.json", "ls").expectError(ErrorCode.E_POLICY_DENIED);
  }

  @Test
  void aBudgetEndsARecordingAndKeepsItsTape() throws IOException {
    cli.write(
        "policy.json", UNCONFINED.replaceFirst("\\{", "{\"budgets\": {\"max_output_bytes\": 10},"));
    Result rec =
        cli.run("rec", "--policy", "policy.json", "sh", "-c", "while :; do echo y; done")
            .expectError(ErrorCode.E_TIMEOUT);
    assertThat(rec.out()).hasSize(10);
    assertThat(Files.readString(cli.tapes().get(0))).contains("cut: true");
  }

  @Test
  void protocolHelpGivesExamplesThatFitTheSchemas() throws IOException {
    JsonNode help = json(cli.run("protocol-help", "--json").expectExit(0).out());
    assertThat(help.at("/error_codes/E_TIMEOUT/exit_code").asInt()).isEqualTo(4);
    assertThat(help.get("examples")).isNotEmpty();
    for (JsonNode request : help.get("examples")) {
      assertFitsOurs("driver-request", request);
    }
    assertFitsOurs("policy", help.at("/quickstart/minimal_policy"));
  }
}
