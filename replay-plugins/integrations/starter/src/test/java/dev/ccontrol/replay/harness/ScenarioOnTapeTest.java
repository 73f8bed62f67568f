package dev.ccontrol.replay.harness;

import static dev.ccontrol.replay.harness.Scripts.sh;
import static dev.ccontrol.replay.harness.Scripts.stop;
import static dev.ccontrol.replay.harness.Scripts.waitFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.StepResult;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.transport.TransportFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioOnTapeTest {
  @TempDir Path folder;

  private RunResult record(Scenario scenario) {
    try (Replay replay =
        Scripts.quiet().tapes(folder.resolve("tapes")).record(RecordMode.NEW).build()) {
      return replay.runScenario(scenario);
    }
  }

  private RunResult play(Scenario scenario) {
    TransportFactory none =
        (launch, listener) -> {
          throw new AssertionError("a program was started");
        };
    try (Replay replay =
        Scripts.quiet()
            .tapes(folder.resolve("tapes"))
            .record(RecordMode.DISABLED)
            .transport(none)
            .build()) {
      return replay.runScenario(scenario);
    }
  }

  private static List<Object> outcome(RunResult result) {
    return Arrays.asList(
        result.status(),
        result.error(),
        result.steps().stream().map(StepResult::status).toList(),
        result.terminatedByHarness(),
        result.finalObservation().screen().content());
  }

  private RunResult assertSameFromTape(Scenario scenario) {
    RunResult live = record(scenario);
    RunResult replayed = play(scenario);
    assertThat(outcome(replayed)).isEqualTo(outcome(live));
    assertThat(replayed.exit())
        .isEqualTo(live.terminatedByHarness() && replayed.exit() == null ? null : live.exit());
    return replayed;
  }

  @Test
  void vimIsRecordedOnceAndPassesWithoutVim() throws IOException {
    Path vim =
        Files.createSymbolicLink(folder.resolve("vim"), Prerequisites.program("vim").toRealPath());
    Policy policy =
        Scripts.unconfined().allowExecutable(vim).setEnv("TERM", "xterm-256color").build();
    Scenario scenario =
        Scenario.of(
            "edit",
            RunSpec.of(policy, vim.toString(), "--clean", "-n", "note.txt").withCwd(folder),
            waitFor("[New]").withTimeout(Duration.ofSeconds(10)),
            Step.of(
                "insert",
                Action.text("ialpha\rbeta"),
                Assertion.screenContains("-- INSERT --"),
                Assertion.lineEquals(1, "beta")),
            Step.of("escape", Action.key("Escape")),
            Step.of("normal", Action.waitFor(Condition.notContains("INSERT"))),
            Step.of("search", Action.text("/alp\r"), Assertion.cursorAt(0, 0)),
            Step.of("split", Action.text(":vsplit\r"), Assertion.lineMatches(0, "alpha.*alpha")),
            Step.of("resize", Action.resize(12, 60), Assertion.lineContains(10, "note.txt")),
            Step.of("save", Action.text(":wqa\r"), Assertion.exitCode(0)));
    RunResult live = record(scenario).orThrow();
    assertThat(folder.resolve("note.txt")).hasContent("alpha\nbeta\n");
    Files.delete(vim);
    Files.delete(folder.resolve("note.txt"));

    assertThat(outcome(play(scenario))).isEqualTo(outcome(live));
    assertThat(folder.resolve("note.txt")).hasContent("alpha\nbeta\n");
  }

  @Test
  void watchingForLongerThanTheRecordingDidBeforeItsSignalIsAMiss() throws IOException {
    Function<Integer, Scenario> watching =
        millis ->
            Scenario.of(
                "quiet",
                sh("echo up; read x"),
                waitFor("up"),
                Step.of("watch", Action.observe(), Assertion.notContains("ERR"))
                    .withTimeout(Duration.ofMillis(millis)),
                Scripts.stop());
    assertSameFromTape(watching.apply(50)).orThrow();
    assertThat(play(watching.apply(9000)).error().message())
        .contains("the recording sent a signal");
    assertSameFromTape(watching.apply(700)).orThrow();
    assertThat(Folders.files(folder.resolve("tapes"))).hasSize(1);
  }

  @Test
  void eachStepSeesTheScreenThatItSawLive() {
    assertSameFromTape(
            Scenario.of(
                "transient",
                sh("read x; printf Loading; sleep 2; printf '\\r\\033[KDone'"),
                Step.of("go", Action.key("Enter"), Assertion.screenContains("Loading"))
                    .withTimeout(Duration.ofSeconds(1)),
                Step.of("not yet", Action.observe(), Assertion.notContains("Done"))
                    .withTimeout(Duration.ofMillis(100)),
                waitFor("Done")))
        .orThrow();
  }

  @Test
  void typingWithoutALineEndAndTerminateReplay() {
    assertSameFromTape(
            Scenario.of(
                "cat",
                sh("echo up; exec cat"),
                waitFor("up"),
                Step.of("type", Action.text("hel"), Assertion.screenContains("hel")),
                Step.of("more", Action.text("lo\n"), Assertion.lineEquals(2, "hello")),
                Step.of("half", Action.text("x"), Assertion.notContains("y")),
                stop()))
        .orThrow();
  }

  @Test
  void aFailureReplaysAsThatFailureButALongerWaitIsAMiss() {
    Step hasty = waitFor("late").withTimeout(Duration.ofMillis(300));
    assertThat(
            assertSameFromTape(Scenario.of("slow", sh("sleep 60; echo late"), hasty))
                .error()
                .code())
        .isEqualTo(ErrorCode.E_TIMEOUT);
    assertThat(
            play(Scenario.of(
                    "slow", sh("sleep 60; echo late"), hasty.withTimeout(Duration.ofSeconds(9))))
                .error()
                .code())
        .isEqualTo(ErrorCode.E_TAPE_MISS);
  }

  @Test
  void aBudgetRunsOutOnTapeAsItDidLive() {
    assertThat(
            assertSameFromTape(
                    Scenario.of(
                        "flood", sh("exec seq 20000", Budgets.DEFAULT.withMaxOutputBytes(1000))))
                .error()
                .context())
        .containsKey("max_output_bytes");
    assertThat(
            assertSameFromTape(
                    Scenario.of(
                        "endless",
                        sh(
                            "exec sleep 60",
                            Budgets.DEFAULT.withMaxRuntime(Duration.ofMillis(300)))))
                .error()
                .context())
        .containsKey("max_runtime_ms");
  }

  @Test
  void aScenarioThatLeavesItsProgramRunningTimesOutOnTapeToo() {
    Step line = Step.of("type", Action.text("a\n"));
    RunSpec cat = sh("exec cat", Budgets.DEFAULT.withMaxRuntime(Duration.ofSeconds(3)));
    assertThat(assertSameFromTape(Scenario.of("cat", cat, line, line, line)).error().message())
        .startsWith("every step passed, but none ended the program");
  }

  @Test
  void aReplayNeedsNoSandboxAndOtherInputIsAMiss() {
    RunSpec cat = sh("exec cat");
    Step hello = Step.of("type", Action.text("hello\n"), Assertion.lineEquals(1, "hello"));
    record(Scenario.of("cat", cat, hello, stop())).orThrow();
    RunSpec confined =
        cat.withCwd(Path.of("").toAbsolutePath())
            .withPolicy(
                cat.policy().toBuilder()
                    .isolation(Policy.Isolation.BUBBLEWRAP)
                    .allowRead(Path.of("").toAbsolutePath())
                    .build());
    play(Scenario.of("cat", confined, hello, stop())).orThrow();
    assertThat(
            play(Scenario.of("cat", cat, Step.of("type", Action.text("other\n")), stop()))
                .error()
                .code())
        .isEqualTo(ErrorCode.E_TAPE_MISS);
  }

  @Test
  void aLongerScenarioGoesLiveWhereItsTapeEnds() {
    Step hello = Step.of("type", Action.text("hello\n"), Assertion.lineEquals(1, "hello"));
    record(Scenario.of("cat", sh("exec cat"), hello, stop())).orThrow();
    assertSameFromTape(
            Scenario.of(
                "cat",
                sh("exec cat"),
                hello,
                Step.of("again", Action.text("again\n"), Assertion.lineEquals(3, "again")),
                stop()))
        .orThrow();
  }
}
