package dev.ccontrol.replay.harness;

import static dev.ccontrol.replay.harness.Folders.files;
import static dev.ccontrol.replay.harness.Folders.into;
import static dev.ccontrol.replay.harness.Folders.json;
import static dev.ccontrol.replay.harness.Folders.sh;
import static dev.ccontrol.replay.harness.Scripts.quiet;
import static dev.ccontrol.replay.harness.Scripts.waitFor;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArtifactsTest {
  @TempDir Path root;
  private final Replay replay = quiet().build();
  private Path out;

  @BeforeEach
  void nameFolder() {
    out = root.resolve("out");
  }

  @AfterEach
  void close() {
    replay.close();
  }

  private Scenario greeting() {
    return Scenario.of(
        "greet",
        sh(root, "printf 'name? '; read name; echo \"hello $name\""),
        waitFor("name?"),
        Step.of(
            "answer",
            Action.text("Ada\n"),
            Assertion.screenContains("hello Ada"),
            Assertion.exitCode(0)));
  }

  @Test
  void aScenarioLeavesEveryFileWithItsChecksum() throws IOException {
    replay.runScenario(greeting(), into(out)).orThrow();

    Map<String, String> files = files(out);
    assertThat(files)
        .containsOnlyKeys(
            "checksums.json",
            "events.jsonl",
            "normalization.json",
            "origin.json",
            "policy.json",
            "run.json",
            "scenario.json",
            "snapshots/000001.json",
            "snapshots/000002.json",
            "styles.jsonl",
            "tapes/run.json5",
            "transcript.log");
    assertThat(files.get("transcript.log")).isEqualTo("name? Ada\r\nhello Ada\r\n");
    assertThat(files.get("events.jsonl").lines()).hasSize(3);
    assertThat(json(out.resolve("snapshots/000002.json")).at("/lines/1").asText())
        .isEqualTo("hello Ada");
    assertThat(fnv("a")).isEqualTo("af63dc4c8601ec8c");
    var listed = json(out.resolve("checksums.json"));
    files.remove("checksums.json");
    assertThat(listed).hasSize(files.size());
    files.forEach(
        (name, text) -> assertThat(listed.path(name).asText()).as(name).isEqualTo(fnv(text)));
  }

  private static String fnv(String text) {
    var hash = new BigInteger("cbf29ce484222325", 16);
    for (byte each : text.getBytes(UTF_8)) {
      hash =
          hash.xor(BigInteger.valueOf(each & 0xff))
              .multiply(new BigInteger("100000001b3", 16))
              .mod(BigInteger.TWO.pow(64));
    }
    return String.format("%016x", hash);
  }

  @Test
  void theTapeReplaysTheRunAndAReplayedRunLeavesATapeToo() throws IOException {
    Scenario scenario =
        Scenario.of(
            "late",
            sh(root, "echo x >>runs; printf 'go? '; read a; echo one; sleep 0.4; echo two"),
            waitFor("go?"),
            Step.of("go", Action.text("y\n"), Assertion.screenContains("one")),
            waitFor("two"));
    replay.runScenario(scenario, into(out)).orThrow();

    Path from = out;
    for (String name : List.of("second", "third")) {
      try (var player = quiet().tapes(from.resolve("tapes")).record(RecordMode.DISABLED).build()) {
        from = root.resolve(name);
        assertThat(player.runScenario(scenario, into(from)).orThrow().durationMillis())
            .isGreaterThan(300);
      }
      assertThat(from.resolve("transcript.log"))
          .hasSameBinaryContentAs(out.resolve("transcript.log"));
    }
    assertThat(root.resolve("runs")).hasContent("x");
  }

  @Test
  void aDriverLogsItsActionsAndGeneratesAScenario() throws IOException {
    try (Driver driver = replay.drive(sh(root, "cat"), into(out))) {
      driver.perform("a", Action.text("hi\n"), Duration.ofMillis(20));
      driver.perform("b", Action.key("NoSuchKey"), Duration.ZERO);
      driver.perform(
          "c", Action.waitFor(Condition.screenContains("hi\nhi")), Duration.ofSeconds(20));
    }

    assertThat(Files.readAllLines(out.resolve("driver-actions.jsonl")))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("{\"sequence\":1,\"request_id\":\"a\""),
            line -> assertThat(line).startsWith("{\"sequence\":2,\"request_id\":\"c\""));
    assertThat(replay.loadScenario(out.resolve("scenario.json")).steps())
        .extracting(Step::name)
        .containsExactly("driver-step-1", "driver-step-2");
    assertThat(out.resolve("transcript.log")).hasBinaryContent("hi\r\nhi\r\n".getBytes(UTF_8));
    assertThat(replay.checkBaseline(out).mismatch()).isNull();
  }

  @Test
  void aRunThatIsBrokenOffIsFiledAsErrored() throws IOException {
    RunSpec flood = sh(root, "yes");
    replay.runExec(
        flood.withPolicy(
            flood.policy().toBuilder().budgets(Budgets.DEFAULT.withMaxOutputBytes(300)).build()),
        into(out));

    assertThat(json(out.resolve("run.json")).path("status").asText()).isEqualTo("errored");
    assertThat(out.resolve("transcript.log")).hasSize(300);
  }

  @Test
  void aProgramThatCannotStartIsFiledWithoutATapeAndIsNoBaseline() throws IOException {
    Path missing = root.resolve("missing");
    Policy policy = sh(root, "").policy().toBuilder().allowExecutable(missing).build();
    RunError error = replay.runExec(RunSpec.of(policy, missing.toString()), into(out)).error();

    assertThat(json(out.resolve("run.json")).at("/error/message").asText()).contains("missing");
    assertThat(out.resolve("tapes")).doesNotExist();
    assertThatThrownBy(() -> replay.checkBaseline(out)).hasMessageContaining(error.message());
  }

  @Test
  void overwritingLeavesNothingStaleAndKeepsWhatIsNotOurs() throws IOException {
    replay.runScenario(greeting(), into(out)).orThrow();
    Path rerun = replay.checkBaseline(out).folder();
    replay.checkBaseline(out);
    for (Path mine :
        List.of(
            out.resolve("notes.txt"),
            out.resolve("snapshots/mine.json"),
            rerun.resolve("report.html"))) {
      Files.writeString(mine, "mine");
    }

    replay.runExec(sh(root, "echo other"), into(out)).orThrow();

    assertThat(files(out))
        .containsOnlyKeys(
            "checksums.json",
            "events.jsonl",
            "normalization.json",
            "origin.json",
            "policy.json",
            "run.json",
            "snapshots/000001.json",
            "styles.jsonl",
            "tapes/run.json5",
            "transcript.log",
            "notes.txt",
            "snapshots/mine.json",
            rerun.getFileName() + "/report.html");
    try (Stream<Path> entries = Files.list(out)) {
      assertThat(entries.filter(entry -> entry.getFileName().toString().startsWith("replay-")))
          .containsExactly(rerun);
    }
  }

  @Test
  void aUsersFileOfOneOfOurNamesStopsTheRunBeforeItStarts() throws IOException {
    Files.writeString(Files.createDirectory(out).resolve("policy.json"), "mine");

    RunError error = replay.runExec(sh(root, "touch ran"), into(out)).error();

    assertThat(error.code()).isEqualTo(ErrorCode.E_IO);
    assertThat(error.message()).contains("policy.json is in the way");
    assertThat(files(root)).isEqualTo(Map.of("out/policy.json", "mine"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"rmdir out; ln -s other out", "ln -s ../other out/snapshots"})
  void aLinkThatTheProgramLeavesIsNotFollowed(String script) throws IOException {
    Path other = Files.createDirectory(root.resolve("other"));

    RunError error = replay.runExec(sh(root, script), into(out)).error();

    assertThat(error.message()).contains("symbolic link");
    assertThat(other).isEmptyDirectory();
  }
}
