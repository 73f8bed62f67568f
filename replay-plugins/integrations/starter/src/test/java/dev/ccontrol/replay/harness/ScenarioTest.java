package dev.ccontrol.replay.harness;

import static dev.ccontrol.replay.harness.Scripts.sh;
import static dev.ccontrol.replay.harness.Scripts.stop;
import static dev.ccontrol.replay.harness.Scripts.waitFor;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.RunListener;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.StepResult;
import dev.ccontrol.replay.scenario.StepResult.Status;
import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Style;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioTest {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Duration BRIEF = Duration.ofMillis(100);

  private final Replay replay = Scripts.quiet().build();

  @AfterEach
  void close() {
    replay.close();
  }

  private RunResult run(String script, Step... steps) {
    return replay.runScenario(Scenario.of("test", sh(script), steps));
  }

  @Test
  void aStepEndsOnceItsAssertionsHold() {
    run(
            "cat",
            Step.of("type", Action.text("hello"), Assertion.screenContains("hello"))
                .withTimeout(HOUR),
            stop())
        .orThrow();
  }

  @Test
  void anAssertionOfAbsenceSeesWhatComesLate() {
    RunResult result =
        run(
            "read x; sleep 0.8; echo Error",
            Step.of("go", Action.key("Enter"), Assertion.notContains("Error")).withTimeout(HOUR),
            stop());
    assertThat(result.steps())
        .map(StepResult::status)
        .containsExactly(Status.FAILED, Status.SKIPPED);
    assertThat(result.error().code()).isEqualTo(ErrorCode.E_ASSERTION_FAILED);
    assertThat(result.error().message())
        .isEqualTo(
            "step \"go\": the screen contains \"Error\". The screen shows:\n   0 |\n   1 | Error");
  }

  @Test
  void aTimeoutUsedAsASleepStillCoversWhatFollows() {
    String late = "read x; sleep 0.8; echo late";
    Step sleep = Step.of("go", Action.key("Enter")).withTimeout(HOUR);
    run(
            late,
            sleep,
            Step.of("look", Action.observe(), Assertion.screenContains("late"))
                .withTimeout(Duration.ZERO))
        .orThrow();
    assertThat(
            run(
                    late,
                    sleep,
                    Step.of("look", Action.observe(), Assertion.notContains("late"))
                        .withTimeout(Duration.ZERO))
                .passed())
        .isFalse();
    assertThat(run(late, sleep, stop()).exit()).isEqualTo(ExitStatus.exited(0));
  }

  @Test
  void everyAssertionCanHoldAndCanFail() {
    String script =
        "printf 'gone\\r\\n\\033[2J\\033[H\\033[1;31mred\\033[m text\\r\\n$ \\033[?25l'; exit 3";
    Assertion[] right = {
      Assertion.screenContains("text\n$ "),
      Assertion.notContains("gone"),
      Assertion.screenMatches("r.d"),
      Assertion.transcriptContains("gone"),
      Assertion.transcriptNotContains("[1;31m"),
      Assertion.transcriptMatches("red t"),
      Assertion.lineEquals(1, "$ "),
      Assertion.lineContains(0, "d t"),
      Assertion.lineStartsWith(0, "red"),
      Assertion.lineEndsWith(0, "text"),
      Assertion.lineMatches(0, "^red"),
      Assertion.cursorAt(1, 2),
      Assertion.cursorVisible(false),
      Assertion.exitCode(3),
      Assertion.cellStyle(0, 0)
          .withForeground(new Color.Indexed(1))
          .withAttribute(Style.Attribute.BOLD, true)
    };
    Assertion[] wrong = {
      Assertion.screenContains("gone"),
      Assertion.notContains("red"),
      Assertion.screenMatches("^text"),
      Assertion.transcriptContains("blue"),
      Assertion.transcriptNotContains("gone"),
      Assertion.transcriptMatches("^red"),
      Assertion.lineEquals(1, "$"),
      Assertion.lineContains(24, ""),
      Assertion.lineStartsWith(0, "text"),
      Assertion.lineEndsWith(0, "red"),
      Assertion.lineMatches(1, "red"),
      Assertion.cursorAt(1, 1),
      Assertion.cursorVisible(true),
      Assertion.exitCode(0),
      Assertion.screenEmpty(),
      Assertion.cellStyle(0, 4).withAttribute(Style.Attribute.BOLD, true),
      Assertion.cellStyle(0, 0).withBackground(new Color.Indexed(1))
    };
    run(script, Step.of("right", Action.observe(), right).withTimeout(HOUR)).orThrow();
    assertThat(
            run(script, Step.of("wrong", Action.observe(), wrong).withTimeout(HOUR))
                .steps()
                .get(0)
                .assertions())
        .hasSize(wrong.length)
        .noneMatch(StepResult.Verdict::passed);
    run("true", Step.of("empty", Action.observe(), Assertion.screenEmpty())).orThrow();
  }

  @Test
  void everyConditionIsWaitedFor() {
    run(
            "printf Loading; read x; printf '\\033[2J\\033[3;1Hn=42'; read x; stty size",
            waitFor("Loading"),
            Step.of("go", Action.key("Enter")),
            Step.of("gone", Action.waitFor(Condition.notContains("Loading"))),
            Step.of("match", Action.waitFor(Condition.screenMatches("n=\\d+"))),
            Step.of("cursor", Action.waitFor(Condition.cursorAt(2, 4))),
            Step.of("quiet", Action.waitFor(Condition.screenQuiet(BRIEF))),
            Step.of("resize", Action.resize(10, 30)),
            Step.of("go", Action.key("Enter")),
            Step.of(
                "end",
                Action.waitFor(Condition.processExited()),
                Assertion.screenContains("10 30")))
        .orThrow();
  }

  @Test
  void aProgramThatPrintsAndExitsPassesTheWaitButNotAnother() {
    RunResult result = run("echo bye; exit 7", waitFor("bye"), waitFor("more").withTimeout(HOUR));
    assertThat(result.steps())
        .map(StepResult::status)
        .containsExactly(Status.PASSED, Status.ERRORED);
    assertThat(result.error().code()).isEqualTo(ErrorCode.E_PROCESS_EXIT);
    assertThat(result.exit()).isEqualTo(ExitStatus.exited(7));
    assertThat(result.terminatedByHarness()).isFalse();
  }

  @Test
  void aRetryPressesAKeyAgainButDoesNotRetypeText() {
    RunResult keys =
        run(
                "cat",
                Step.of("x", Action.key("x"), Assertion.screenContains("xxx"))
                    .withTimeout(BRIEF)
                    .withRetries(50),
                stop())
            .orThrow();
    assertThat(keys.steps().get(0).attempts()).isGreaterThanOrEqualTo(3);
    RunResult text =
        run(
                "read x; sleep 0.5; echo done; cat",
                Step.of("go", Action.text("go\n"), Assertion.screenContains("done"))
                    .withTimeout(BRIEF)
                    .withRetries(100),
                stop())
            .orThrow();
    assertThat(text.finalObservation().screen().toString()).isEqualTo("go\ndone");
  }

  @Test
  void theDeltasAddUpToAllOutput() {
    var transcript = new StringBuilder();
    var listener =
        new RunListener() {
          @Override
          public void observed(Observation observation) {
            transcript.append(observation.transcriptDelta());
          }
        };
    replay
        .runScenario(
            Scenario.of(
                "test", sh("seq 5000; printf '\\303'; sleep 0.3; printf '\\251'"), waitFor("5000")),
            RunOptions.DEFAULT.withListener(listener))
        .orThrow();
    assertThat(transcript.toString())
        .isEqualTo(
            IntStream.rangeClosed(1, 5000)
                .mapToObj(i -> i + "\r\n")
                .collect(Collectors.joining("", "", "é")));
  }

  @Test
  void terminateReportsTheTrueSignalAndEscalates() {
    RunResult obedient = run("echo up; exec cat", waitFor("up"), stop()).orThrow();
    assertThat(obedient.exit()).isEqualTo(ExitStatus.killedBy(Signal.TERM));
    assertThat(obedient.terminatedByHarness()).isFalse();
    RunResult stubborn =
        run("trap '' TERM; echo up; exec cat", waitFor("up"), stop().withTimeout(BRIEF)).orThrow();
    assertThat(stubborn.exit()).isEqualTo(ExitStatus.killedBy(Signal.KILL));
    assertThat(stubborn.terminatedByHarness()).isTrue();
  }

  @Test
  void aProgramThatIsStillToGetInputSurvivesTerminate() {
    run(
            "trap '' TERM; echo up; read x; exit 4",
            waitFor("up"),
            stop().withTimeout(BRIEF),
            Step.of("confirm", Action.key("Enter"), Assertion.exitCode(4)))
        .orThrow();
  }

  @Test
  void anUnknownKeyIsRefusedBeforeTheProgramStarts() {
    RunResult result = run("cat", Step.of("typo", Action.key("Entr")));
    assertThat(result.error().code()).isEqualTo(ErrorCode.E_PROTOCOL);
    assertThat(result.finalObservation()).isNull();
  }

  @Test
  void invalidUtf8IsAnEventUnlessItIsToBeAnError() {
    RunSpec run = sh("printf 'a\\377b'");
    Observation last = replay.runExec(run).orThrow().finalObservation();
    assertThat(last.transcriptDelta()).isEqualTo("a\ufffdb");
    assertThat(last.events())
        .map(Observation.Event::type)
        .containsExactly("pty_output", "replacement_character", "pty_eof");
    try (Replay strict = Scripts.quiet().strictUtf8(true).build()) {
      assertThat(strict.runExec(run).error().code()).isEqualTo(ErrorCode.E_TERMINAL_PARSE);
    }
  }

  @Test
  void aFailureShowsNoSecret() {
    String secret = UUID.randomUUID().toString();
    try (Replay careful = Scripts.quiet().secret(secret).build()) {
      RunResult result =
          careful.runScenario(
              Scenario.of(
                  "test",
                  sh("echo got " + secret),
                  Step.of("look", Action.observe(), Assertion.lineEquals(0, "other"))));
      assertThat(result.error().message()).contains("got").doesNotContain(secret);
    }
  }

  @Test
  void aDrivenProgramIsAnsweredBetweenActions(@TempDir Path folder) throws Exception {
    Path fifo = folder.resolve("answered");
    assertThat(new ProcessBuilder("mkfifo", fifo.toString()).start().waitFor()).isZero();
    try (Driver driver =
            replay.drive(
                sh("stty raw -echo; printf '\\033[6n'; head -c 6 > " + fifo), RunOptions.DEFAULT);
        InputStream answer = new FileInputStream(fifo.toFile())) {
      assertThat(new BufferedReader(new InputStreamReader(answer, UTF_8)).readLine())
          .isEqualTo("\u001b[1;1R");
      assertThat(driver.perform("1", Action.waitFor(Condition.processExited()), HOUR).error())
          .isNull();
    }
  }

  @Test
  void aClickWaitsForTheProgramHoweverShortItsStepIs() {
    String script =
        "stty raw -echo; sleep 0.1; printf '\\033[?1000;1006h OK '; head -c18 | tr -d '\\033'";
    try (var replay = Scripts.quiet().build()) {
      replay
          .runScenario(
              Scenario.of(
                  "click",
                  sh(script),
                  Step.of("click", Action.click(Target.text("OK"))).withTimeout(Duration.ZERO),
                  Scripts.waitFor("[<0;2;1M[<0;2;1m")))
          .orThrow();
    }
  }
}
