package dev.ccontrol.replay.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.testing.Prerequisites;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadyConditionTest {
  private static final Step READY = Step.of("ready", Action.waitFor(Condition.ready()));

  @TempDir Path project;

  /** Sends a line to a shell that then runs the script, and waits for it to be ready again. */
  private RunResult afterInput(RecordMode mode, String script, Duration timeout) {
    Prerequisites.program("bwrap");
    try (Replay replay = Scripts.quiet().tapes(project.resolve("tapes")).record(mode).build()) {
      return replay.runScenario(
          Scenario.of(
              "ready",
              RunSpec.of(Policy.DEFAULT, "/bin/sh", "-c", "read line; " + script).withCwd(project),
              READY,
              Step.of("type", Action.text("go\r")).withTimeout(Duration.ZERO),
              READY.withTimeout(timeout),
              Step.of("stop", Action.terminate())));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"sleep 0.1; echo done; read line", "echo done; head -1 /dev/tty", "echo done"})
  void itHoldsOnceTheWholeAnswerHasComeLiveAndFromTheTape(String script) {
    for (RecordMode mode : List.of(RecordMode.NEW, RecordMode.DISABLED)) {
      assertThat(
              afterInput(mode, script, Action.WAIT_TIMEOUT).orThrow().finalObservation().screen())
          .hasToString("go\ndone");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "sleep 20, 200, E_TIMEOUT",
    "while :; do :; done, 200, E_TIMEOUT",
    "kill -SEGV $$, 5000, E_PROCESS_EXIT"
  })
  void aHangOrACrashFailsItLiveAndFromTheTape(String script, long millis, ErrorCode code) {
    for (RecordMode mode : List.of(RecordMode.NEW, RecordMode.DISABLED)) {
      assertThat(afterInput(mode, script, Duration.ofMillis(millis)).error().code())
          .isEqualTo(code);
    }
  }

  @Test
  void itHoldsOnATapeThatEndsAtThePrompt() {
    for (RecordMode mode : List.of(RecordMode.NEW, RecordMode.DISABLED)) {
      assertThat(errors(mode, "echo done; read line", Action.WAIT_TIMEOUT, READY.action()))
          .containsOnlyNulls();
    }
  }

  @Test
  void itFailsFromATapeThatGoesOnAfterAHang() {
    for (RecordMode mode : List.of(RecordMode.NEW, RecordMode.DISABLED)) {
      assertThat(
              errors(
                  mode, "sleep 20", Duration.ofMillis(100), READY.action(), Action.text("more\r")))
          .containsExactly(ErrorCode.E_TIMEOUT, null);
    }
  }

  /** Performs actions while a shell runs the script, and closes it without ending it. */
  private List<@Nullable ErrorCode> errors(
      RecordMode mode, String script, Duration timeout, Action... actions) {
    RunSpec run = RunSpec.of(Scripts.unconfined().automatic(true).build(), "sh", "-c", script);
    var errors = new ArrayList<@Nullable ErrorCode>();
    try (Replay replay = Scripts.quiet().tapes(project.resolve("tapes")).record(mode).build();
        Driver driver = replay.drive(run, RunOptions.DEFAULT)) {
      for (Action action : actions) {
        RunError error = driver.perform("id", action, timeout).error();
        errors.add(error == null ? null : error.code());
      }
    }
    return errors;
  }
}
