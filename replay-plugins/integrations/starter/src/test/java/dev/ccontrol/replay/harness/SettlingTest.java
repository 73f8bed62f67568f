package dev.ccontrol.replay.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.ActionResult;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettlingTest {
  private static final Duration LONG = Duration.ofSeconds(60);

  @TempDir Path folder;

  private Replay replay(RecordMode mode) {
    return Scripts.quiet().tapes(folder.resolve("tapes")).record(mode).build();
  }

  private static String screen(Driver driver, Action action) {
    ActionResult result = driver.performAndSettle("id", action, LONG);
    assertThat(result.error()).isNull();
    return result.observation().screen().toString();
  }

  @Test
  void aReplayShowsWhatItsRecordingHadShownHoweverLongTheProgramWorked() {
    // It works in silence for longer than counts as settled, and later goes on by itself.
    RunSpec run =
        RunSpec.of(
            Scripts.unconfined().automatic(true).build(),
            "bash",
            "-c",
            "echo ready; read -r; end=$((${EPOCHREALTIME/./} + 300000)); while ((${EPOCHREALTIME/./} < end)); do :; done; echo worked; read -r -t 1; echo later; read -r");
    var screens = new ArrayList<List<String>>();
    for (RecordMode mode : List.of(RecordMode.NEW, RecordMode.DISABLED)) {
      try (Replay replay = replay(mode);
          Driver driver = replay.drive(run, RunOptions.DEFAULT)) {
        screens.add(
            List.of(
                screen(driver, Action.observe()),
                screen(driver, Action.text("go\r")),
                screen(driver, Action.waitFor(Condition.screenContains("later")))));
      }
    }

    assertThat(screens)
        .containsOnly(List.of("ready", "ready\ngo\nworked", "ready\ngo\nworked\nlater"));
  }

  @Test
  void aProgramThatOutlastsTheLimitIsSaidToBeBusyLiveAndFromTheTapeAlsoWithArtifacts()
      throws IOException {
    Path stop = folder.resolve("stop");
    RunSpec run =
        RunSpec.of(
            Scripts.unconfined().automatic(true).setEnv("STOP", folder + "/st").build(),
            "sh",
            "-c",
            "echo ready; read a; until [ -e ${STOP}op ]; do :; done; echo done; read a");
    for (RecordMode mode : List.of(RecordMode.NEW, RecordMode.DISABLED)) {
      RunOptions options = RunOptions.DEFAULT.withArtifacts(folder.resolve(mode.name()), false);
      try (Replay replay = replay(mode);
          Driver driver = replay.drive(run, options)) {
        assertThat(screen(driver, Action.observe())).isEqualTo("ready");
        assertThat(driver.performAndSettle("id", Action.text("\r"), LONG).busy()).isTrue();
        Files.write(stop, new byte[0]);
        assertThat(
                driver
                    .performAndSettle("id", Action.waitFor(Condition.screenContains("done")), LONG)
                    .busy())
            .isFalse();
      }
    }
  }

  @Test
  void aWaitLetsAnotherThreadTypeWhatItWaitsFor() {
    try (Replay replay = Scripts.quiet().build();
        Driver driver = replay.drive(Scripts.sh("cat"), RunOptions.DEFAULT)) {
      var seen = new CompletableFuture<String>();
      var waiter =
          new Thread(
              () ->
                  seen.complete(screen(driver, Action.waitFor(Condition.screenContains("typed")))));
      waiter.start();
      while (waiter.getState() != Thread.State.TIMED_WAITING) {
        Thread.onSpinWait();
      }
      screen(driver, Action.text("typed"));

      assertThat(seen).succeedsWithin(LONG).isEqualTo("typed");
    }
  }

  @Test
  void theTapeIsSavedAsSoonAsTheProgramHasEnded() {
    try (Replay replay = replay(RecordMode.NEW);
        Driver driver = replay.drive(Scripts.sh("echo bye; exit 3"), RunOptions.DEFAULT)) {
      assertThat(screen(driver, Action.waitFor(Condition.processExited()))).isEqualTo("bye");

      assertThat(driver.exit()).contains(ExitStatus.exited(3));
      assertThat(folder.resolve("tapes")).isDirectoryRecursivelyContaining("glob:**.json5");
    }
  }
}
