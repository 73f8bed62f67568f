package dev.ccontrol.replay.harness;

import static dev.ccontrol.replay.harness.Folders.into;
import static dev.ccontrol.replay.harness.Folders.json;
import static dev.ccontrol.replay.harness.Folders.sh;
import static dev.ccontrol.replay.harness.Scripts.quiet;
import static dev.ccontrol.replay.harness.Scripts.waitFor;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.baseline.BaselineOptions;
import dev.ccontrol.replay.baseline.BaselineResult;
import dev.ccontrol.replay.policy.Comparison;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.screen.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BaselineTest {
  private static final BaselineOptions STRICT = BaselineOptions.DEFAULT.withStrict(true);

  @TempDir Path root;
  private final Replay replay = quiet().build();
  private Path baseline;

  @BeforeEach
  void nameFolder() {
    baseline = root.resolve("baseline");
  }

  @AfterEach
  void close() {
    replay.close();
  }

  private RunSpec program(String source) throws IOException {
    Files.writeString(root.resolve("program"), source);
    return sh(root, ". ./program");
  }

  private RunError mismatchOf(String before, String after) throws IOException {
    replay.runExec(program(before), into(baseline));
    program(after);
    return replay.checkBaseline(baseline).mismatch();
  }

  @Test
  void underTheDefaultPolicyOnlyAFolderThatWasNamedIsReturnedTo() throws IOException {
    Policy policy =
        Policy.DEFAULT.toBuilder()
            .isolation(Policy.Isolation.NONE)
            .acknowledge(Policy.Risk.NO_SANDBOX, Policy.Risk.NETWORK)
            .build();
    RunSpec run = RunSpec.of(policy, "true");
    replay.runExec(run.withCwd(root), into(baseline)).orThrow();
    assertThat(replay.checkBaseline(baseline).run().cwd()).isEqualTo(root);

    Path here = replay.runExec(run, into(baseline)).cwd();
    Path result = baseline.resolve("run.json");
    Files.writeString(result, Files.readString(result).replace(here + "\"", root + "\""));
    Files.delete(baseline.resolve("checksums.json"));
    assertThat(replay.checkBaseline(baseline).run().cwd()).isEqualTo(here);
  }

  /** Makes a project whose program prints its name, and returns the run of that program. */
  private RunSpec project(String name) throws IOException {
    Path project = Files.createDirectories(root.resolve(name));
    Files.writeString(project.resolve("program"), "echo " + name);
    return sh(project, ". ./program");
  }

  @ParameterizedTest
  @CsvSource({"copy, true", "first/worktree, true", "copy, false"})
  void aBaselineInAnotherCheckoutNeverTestsTheOriginal(String checkout, boolean saysWhereMade)
      throws IOException {
    Path made = root.resolve("first/baseline");
    replay.runExec(project("first"), into(made)).orThrow();
    if (!saysWhereMade) {
      Files.delete(made.resolve("origin.json"));
      Files.delete(made.resolve("checksums.json"));
    }
    replay.checkBaseline(made).orThrow();
    Policy own = project(checkout).policy();
    Path moved = Files.move(made, root.resolve(checkout).resolve("renamed"));

    assertThatThrownBy(() -> replay.checkBaseline(moved))
        .hasMessageStartingWith("E_CLI_INVALID_ARG")
        .hasMessageContaining("would still use " + root.resolve("first") + ",");
    if (checkout.equals("copy")) {
      assertThat(
              replay
                  .checkBaseline(moved, BaselineOptions.DEFAULT.withPolicy(own))
                  .mismatch()
                  .message())
          .contains("+  0 | copy");
    }
  }

  @Test
  void norDoesAnOlderOneUnderTheDefaultPolicyReturnToANamedFolder() throws IOException {
    RunSpec run = project("first");
    Policy policy =
        Policy.DEFAULT.toBuilder()
            .isolation(Policy.Isolation.NONE)
            .acknowledge(Policy.Risk.NO_SANDBOX, Policy.Risk.NETWORK)
            .build();
    Path made = root.resolve("first/baseline");
    replay.runExec(run.withPolicy(policy).withCwd(root.resolve("first")), into(made)).orThrow();
    Files.delete(made.resolve("origin.json"));
    Files.delete(made.resolve("checksums.json"));
    replay.checkBaseline(made).orThrow();
    Path moved = Files.move(made, baseline);

    assertThatThrownBy(() -> replay.checkBaseline(moved)).hasMessageContaining("would still use");
  }

  @Test
  void norDoesItUseTheOriginalsProgramOrFiles() throws IOException {
    Path original = root.resolve("first/program");
    Path made = root.resolve("first/baseline");
    replay.runScenario(Scenario.of("name", project("first")), into(made)).orThrow();
    RunSpec own = project("copy");
    Path moved = Files.move(made, root.resolve("copy/baseline"));

    for (Scenario scenario :
        List.of(
            Scenario.of("program", RunSpec.of(own.policy(), original.toString())),
            Scenario.of("argument", RunSpec.of(own.policy(), "/bin/sh", original.toString())),
            Scenario.of("files", own)
                .withFiles(Map.of("program", new Scenario.Fixture.Copy(original))))) {
      assertThatThrownBy(
              () -> replay.checkBaseline(moved, BaselineOptions.DEFAULT.withScenario(scenario)))
          .hasMessageContaining("would still use " + original);
    }
  }

  @Test
  void aMovedBaselineIsCheckedFromTheFolderThatItRanIn() throws IOException {
    RunSpec run = sh(root, "true");
    Path here = Path.of("").toRealPath();
    replay
        .runExec(
            run.withPolicy(run.policy().toBuilder().allowRead(here).workingDir(here).build()),
            into(baseline))
        .orThrow();

    assertThat(
            replay.checkBaseline(Files.move(baseline, root.resolve("moved"))).orThrow().run().cwd())
        .isEqualTo(here);
  }

  @Test
  void passesTwentyTimesAndShowsAChangeOfOneCharacter() throws IOException {
    String source = "printf 'n? '; read n; echo adding; echo \"total: $((n + 2))\"";
    replay
        .runScenario(
            Scenario.of(
                "sum",
                program(source),
                waitFor("n?"),
                Step.of("add", Action.text("40\n"), Assertion.screenContains("total:"))),
            into(baseline))
        .orThrow();
    for (int i = 0; i < 20; i++) {
      replay.checkBaseline(baseline, i % 2 == 0 ? STRICT : BaselineOptions.DEFAULT).orThrow();
    }

    program(source.replace("2", "3"));
    BaselineResult result = replay.checkBaseline(baseline);

    assertThat(result.mismatch().message())
        .isEqualTo(
            """
        the screen differs after step 2, "add" (- baseline, + now):
           0 | n? 40
           1 | adding
        -  2 | total: 42
        +  2 | total: 43
             |         ^\
        """);
    assertThat(json(result.folder().resolve("replay.json")).path("mismatch"))
        .hasToString("{\"kind\":\"snapshot\",\"index\":1}");
    assertThat(json(result.folder().resolve("diff.json")).path("code").asText())
        .isEqualTo("E_REPLAY_MISMATCH");
  }

  @ParameterizedTest
  @CsvSource({"0, 0.7", "0.7, 0"})
  void speedAndChunkingDoNotMatter(String then, String now) throws IOException {
    String source =
        "printf 'go? '; read a; printf 'caf\\303'; sleep %s; printf '\\251\\n> '; read b; echo bye";
    replay
        .runScenario(
            Scenario.of(
                "timing",
                program(source.formatted(then)),
                waitFor("go?"),
                Step.of("go", Action.key("Enter")),
                waitFor(">"),
                Step.of("end", Action.key("Enter"), Assertion.exitCode(0))),
            into(baseline))
        .orThrow();
    program(source.formatted(now));

    assertThat(replay.checkBaseline(baseline, STRICT).mismatch()).isNull();
  }

  @Test
  void aChangeOfColourIsFoundInTheTranscript() throws IOException {
    RunError mismatch = mismatchOf("printf 'a\\n\\033[31mred'", "printf 'a\\n\\033[32mred'");

    assertThat(mismatch.context())
        .containsEntry("kind", "transcript")
        .containsEntry("first_diff_offset", 6);
    assertThat(mismatch.message())
        .contains("line 2", "- \"a\\r\\n\\x1b[31mred\"", "+ \"a\\r\\n\\x1b[32mred\"");
  }

  @Test
  void anotherExitCodeIsAMismatchAndTheSameFailureIsNone() throws IOException {
    assertThat(mismatchOf("exit 3", "exit 4").context())
        .containsEntry("first_diff_field", "exit_status");
    assertThat(mismatchOf("exit 3", "exit 3")).isNull();
  }

  @Test
  void rulesHideWhatVariesUnlessStrict() throws IOException {
    var rules =
        Stream.of(Comparison.Target.values())
            .map(target -> new Comparison.Rule(target, "(took) \\d+", "$1 N"))
            .toList();
    RunSpec run = program("printf 'took 9 ms'");
    replay.runExec(
        run.withPolicy(
            run.policy().toBuilder().comparison(new Comparison(false, null, rules)).build()),
        into(baseline));

    program("printf 'took 120 ms'");
    assertThat(replay.checkBaseline(baseline).mismatch()).isNull();
    assertThat(replay.checkBaseline(baseline, STRICT).mismatch().message())
        .contains("+  0 | took 120 ms");
    program("printf 'took 120 us'");
    assertThat(replay.checkBaseline(baseline).mismatch().message())
        .contains("-  0 | took N ms", "+  0 | took N us");
  }

  @Test
  void eventsCountOnlyWithoutTheirFilter() throws IOException {
    RunSpec run = program("printf 'a\\007'");
    var screensOnly =
        new Comparison(
            false, null, List.of(new Comparison.Rule(Comparison.Target.TRANSCRIPT, "(?s).+", "")));
    replay.runExec(
        run.withPolicy(run.policy().toBuilder().comparison(screensOnly).build()), into(baseline));
    program("printf a");

    assertThat(replay.checkBaseline(baseline).mismatch()).isNull();
    assertThat(
            replay
                .checkBaseline(baseline, BaselineOptions.DEFAULT.withFilters(List.of()))
                .mismatch()
                .context())
        .containsEntry("kind", "events");
  }

  @Test
  void anEditedBaselineIsRefusedBeforeAnythingRuns() throws IOException {
    replay.runExec(program("echo a"), into(baseline));
    Files.writeString(baseline.resolve("transcript.log"), "a\n");
    program("touch ran");

    assertThatThrownBy(() -> replay.checkBaseline(baseline))
        .hasMessageStartingWith("E_REPLAY_MISMATCH")
        .hasMessageContaining("transcript.log has changed");
    assertThat(root.resolve("ran")).doesNotExist();
  }

  @Test
  void aProgramThatEditsItsBaselineIsNoticed() {
    assertThatThrownBy(() -> mismatchOf("true", "echo >>baseline/policy.json"))
        .hasMessageContaining("policy.json was changed while the program ran");
  }

  @Test
  void checksumsAndEventsAreOptionalUnlessRequired() throws IOException {
    replay.runExec(program("echo a"), into(baseline));
    Files.delete(baseline.resolve("checksums.json"));
    Files.delete(baseline.resolve("events.jsonl"));

    assertThat(replay.checkBaseline(baseline, STRICT).mismatch()).isNull();
    assertThatThrownBy(() -> replay.checkBaseline(baseline, STRICT.withChecksumsRequired(true)))
        .hasMessageContaining("has no checksums.json");
    assertThatThrownBy(() -> replay.checkBaseline(baseline, STRICT.withEventsRequired(true)))
        .hasMessageContaining("has no events.jsonl");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "[]", "{\"final_observation\": {}}"})
  void aDamagedFileIsNamed(String content) throws IOException {
    replay.runExec(program("echo a"), into(baseline));
    Files.delete(baseline.resolve("checksums.json"));
    Files.writeString(baseline.resolve("run.json"), content);

    assertThatThrownBy(() -> replay.checkBaseline(baseline))
        .hasMessageStartingWith("E_PROTOCOL")
        .hasMessageContaining("run.json is damaged");
  }

  @Test
  void snapshotsAreComparedWithTheirFilesAndNeverWritten() throws IOException {
    Snapshot end = Snapshot.named("end").masking("x").masking(9, 0, 1, 1);
    Scenario scenario =
        Scenario.of(
            "shot",
            program("echo one"),
            Step.of("end", Action.observe(), Assertion.exitCode(0), Assertion.snapshot(root, end)));
    replay.runScenario(scenario, into(baseline)).orThrow();
    assertThatThrownBy(() -> replay.checkBaseline(baseline))
        .hasMessageContaining("assert snapshots");

    BaselineOptions given = BaselineOptions.DEFAULT.withScenario(scenario);
    Path file = root.resolve("end.txt");
    try (var updating = quiet().updateSnapshots(true).build()) {
      updating.checkBaseline(baseline, given).orThrow();
      Files.writeString(file, Files.readString(file).replace("one", "once"));
      assertThat(updating.checkBaseline(baseline, given).mismatch().message())
          .contains("end.txt at row 0, column 2");
      assertThat(file).content().contains("once");
      Files.delete(file);
      assertThat(updating.checkBaseline(baseline, given).mismatch().message())
          .contains("end.txt does not exist");
      assertThat(file).doesNotExist();
    }
  }
}
