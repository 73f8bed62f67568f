package dev.ccontrol.replay.harness;

import static dev.ccontrol.replay.harness.Scripts.quiet;
import static dev.ccontrol.replay.harness.Scripts.sh;
import static dev.ccontrol.replay.harness.Scripts.stop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.screen.Snapshot;
import dev.ccontrol.replay.screen.SnapshotSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that end have settled, so most of these tests wait for nothing. */
class SnapshotTest {
  private static final Snapshot MENU = Snapshot.named("menu");
  private static final String HEADING = "ccontrol snapshot, 24 rows, 80 columns\n";

  @TempDir Path folder;

  private Path file() {
    return folder.resolve("menu.txt");
  }

  private void check(ReplayBuilder builder, Snapshot snapshot, String script) {
    try (var replay = builder.snapshots(folder).build();
        var session = replay.spawn("/bin/sh", "-c", script)) {
      session.assertSnapshot(snapshot);
    }
  }

  private void check(Snapshot snapshot, String output) {
    check(quiet(), snapshot, "printf '" + output + "'");
  }

  private Step look(Snapshot snapshot) {
    return Step.of("look", Action.observe(), Assertion.snapshot(folder, snapshot));
  }

  private RunResult run(ReplayBuilder builder, String script, Step... steps) {
    try (var replay = builder.build()) {
      return replay.runScenario(Scenario.of("test", sh(script), steps));
    }
  }

  @Test
  void aFileSurvivesEditorsAndGit() throws IOException {
    String output = "\\n  one  \\n\\nstyles:\\n";
    check(MENU, output);
    String written = Files.readString(file());
    assertThat(written).isEqualTo(HEADING + "\n  one\n\nstyles:\n");
    for (String edited :
        List.of(
            "\ufeff" + written.replace("\n", "\r\n"),
            written.strip(),
            written.replace("\n", " \t\n") + "\n".repeat(40))) {
      Files.writeString(file(), edited);
      check(MENU, output);
      check(quiet().updateSnapshots(true), MENU, "printf '" + output + "'");
      assertThat(file()).hasContent(edited);
    }
  }

  @Test
  void aDiffPointsAtTheScreensColumnPastWideCharactersAndMasks() {
    Snapshot masked = MENU.masking("\\d+ ms");
    String wide = "\\346\\227\\245";
    check(masked, "top\\n" + wide + " 9 ms apple");
    check(masked, "top\\n" + wide + " 12345 ms apple");
    assertThatThrownBy(() -> check(masked, "top\\n" + wide + " 12345 ms apply"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(
            """
            menu.txt at row 1, column 16 (- snapshot, + screen):
               0 | top
            -  1 | 日 ░░░ apple
            +  1 | 日 ░░░ apply
                 |            ^
            """);
  }

  @Test
  void aRegionIsMaskedCellForCellEvenAcrossAWideCharacter() {
    check(MENU.masking(0, 2, 2, 2), "abcdef\\n\\346\\227\\245x\\346\\227\\245!");
    assertThat(file()).hasContent(HEADING + "ab░░ef\n日░░░!\n");
    check(MENU.masking(0, 2, 2, 2), "abXYef\\n\\346\\227\\245y\\346\\234\\254!");
  }

  @Test
  void stylesAreComparedOnRequestAsFarAsTheyCanBeSeen() {
    Snapshot styled = MENU.withStyles();
    check(styled, "a \\033[1;31mb c\\033[m\\n\\033[44m\\033[K");
    assertThat(file())
        .content()
        .endsWith("styles:\nrow 0, columns 2-4: bold fg=red\nrow 1, columns 0-end: bg=blue\n");
    check(styled, "a\\033[1;31m b\\033[m \\033[1;31mc   \\033[m\\n\\033[44m\\033[K");
    assertThatThrownBy(() -> check(styled, "a \\033[1;31mb \\033[32mc\\033[m\\n\\033[44m\\033[K"))
        .hasMessageContaining("at row 0, column 4")
        .hasMessageContaining("~  0 | a b c\n     |     ^ style: - bold fg=red, + bold fg=green");
    assertThatThrownBy(() -> check(MENU, "a b c")).hasMessageContaining("has styles although");
  }

  @Test
  void aMissingSnapshotFailsUnderCiUnlessItIsAskedFor() {
    assertThatThrownBy(() -> check(quiet().environment(Map.of("CI", "true")), MENU, "echo one"))
        .hasMessageContaining("none is made where CI is set");
    assertThat(file()).doesNotExist();
    check(quiet().environment(Map.of("CI", "true", "CCONTROL_UPDATE", "1")), MENU, "echo one");
    check(quiet().updateSnapshots(true), MENU, "echo two");
    assertThat(file()).hasContent(HEADING + "two\n");
  }

  @Test
  void aDamagedFileIsNamedAndKept() throws IOException {
    Files.writeString(file(), "<<<<<<< HEAD\n");
    assertThatThrownBy(() -> check(MENU, "one")).hasMessageContaining("is damaged: line 1");
    assertThat(file()).hasContent("<<<<<<< HEAD\n");
  }

  @Test
  void aNameCannotLeadToAnotherFile() throws IOException {
    for (String name : List.of("", "..", "../menu", "/menu", "a/b", "a\\b", "a\n", ".hidden")) {
      assertThatThrownBy(() -> Snapshot.named(name)).hasMessageContaining("cannot name a snapshot");
    }
    Files.createSymbolicLink(file(), folder.resolve("elsewhere"));
    assertThatThrownBy(() -> check(MENU, "one")).hasMessageContaining("leads to another file");
    assertThat(folder.resolve("elsewhere")).doesNotExist();
  }

  @Test
  void scopesNeverShareAFileAndReportWhatTheyLeaveUnused() throws IOException {
    for (String scope : List.of("a b", "a_b", "../a_b")) {
      check(quiet().tapes(folder.resolve("tapes")).scope(scope), MENU, "echo " + scope);
    }
    Path old = Files.writeString(folder.resolve("a_b/old.txt"), "");
    try (var replay =
        quiet()
            .tapes(folder.resolve("tapes"))
            .scope("a_b")
            .snapshots(folder)
            .updateSnapshots(true)
            .build()) {
      replay.spawn("/bin/echo", "a_b").assertSnapshot("menu");
      assertThatThrownBy(() -> replay.spawn("/bin/echo", "other").assertSnapshot("menu"))
          .hasMessageContaining("An earlier screen of this test has that name");
      assertThatThrownBy(() -> replay.spawn("/bin/echo", "a_b").assertSnapshot("Menu"))
          .hasMessageContaining("would be one file");
      assertThat(replay.snapshots())
          .isEqualTo(new SnapshotSummary(List.of(), List.of(old.toRealPath())));
    }
  }

  @Test
  void secretsAndFoldersAreMaskedWhateverTheirLength() {
    String script =
        "echo password: $0; printf '\\033[H\\033[2J'; echo got $0 in $PWD/x; echo $0 | cut -c1-12";
    for (String secret : List.of("zq7Kp2*Lm9Xw4Tb1", "Hh4Rt8Yv3Nc6Bs1Gd5Jf0Wk")) {
      check(
          quiet(),
          MENU,
          "s="
              + secret.substring(0, 5)
              + "; s=$s'"
              + secret.substring(5)
              + "'; "
              + script.replace("$0", "$s"));
    }
    assertThat(file()).hasContent(HEADING + "got *** in {{cwd}}/x\n***\n");
  }

  @Test
  void whatIsMaskedMayWrapAtAnyPlace() throws IOException {
    String script =
        "echo in $PWD/x $(printf '\\346\\227\\245') took $1 ms; echo token: $2; printf '%090d\\n' 0 | tr 0 a";
    Path base = folder.toRealPath();
    int toEdge = 80 - ("in " + base + "/").length();
    for (int length : List.of(1, toEdge - 4, toEdge - 3, toEdge, toEdge + 1, toEdge + 100)) {
      String digits = "7".repeat(Math.max(1, length));
      String token = "Hh4Rt8Yv3Nc6" + "Q".repeat(digits.length());
      Path cwd = Files.createDirectories(base.resolve("d" + digits.substring(1)));
      Launch launch = Launch.of("/bin/sh", "-c", script, "sh", digits, token).withCwd(cwd);
      try (var replay = quiet().secret(token).snapshots(folder).build()) {
        replay.spawn(launch).assertSnapshot(MENU.masking("\\d+ ms").withStyles());
      }
    }
    assertThat(file())
        .content()
        .startsWith(
            HEADING
                + "in {{cwd}}/x 日 took ░░░\ntoken: ***\n"
                + "a".repeat(80)
                + "\naaaaaaaaaa\n\n");
  }

  @Test
  void theRowsOfAFullScreenProgramStayInPlace() {
    check(MENU.masking("\\d+"), "\\033[?1049h" + "1" + "a".repeat(79) + "b");
    assertThat(file()).hasContent(HEADING + "░░░" + "a".repeat(79) + "\nb\n");
  }

  @Test
  void aDiffShowsNoSecretOfTheScreenOrTheFile() {
    check(MENU, "key Hh4Rt8Yv3Nc6 a");
    assertThatThrownBy(() -> check(quiet().secret("Hh4Rt8Yv3Nc6"), MENU, "echo key Hh4Rt8Yv3Nc6 b"))
        .hasMessageContaining("-  0 | key *** a\n+  0 | key *** b");
  }

  @Test
  void aSnapshotIsNotKeptIfItShowsWhatIsLaterTypedAsAPassword() {
    RunResult result =
        run(
            quiet(),
            "echo use zq7Kp2Lm9Xw4; stty -echo; printf 'Password: '; read x",
            Scripts.waitFor("Password:"),
            look(MENU),
            Step.of("answer", Action.text("zq7Kp2Lm9Xw4\r"), Assertion.exitCode(0)));
    assertThat(result.error().code()).isEqualTo(ErrorCode.E_REDACTION);
    assertThat(file()).doesNotExist();
  }

  @Test
  void aFirstSnapshotWaitsUntilAllButTheMaskedPartsHaveSettled() {
    Snapshot masked = MENU.masking("\\d+");
    String script =
        "printf loading; sleep 0.2; i=0; while :; do printf '\\rready   %d' $((i+=1)); sleep 0.05; done";
    run(quiet(), script, look(masked), stop()).orThrow();
    assertThat(file()).hasContent(HEADING + "ready   ░░░\n");
    run(quiet(), script, look(masked), stop()).orThrow();
  }

  @Test
  void noSnapshotIsTakenOfAScreenThatKeepsChangingOrFailsItsStep() {
    Step brief = look(MENU).withTimeout(Duration.ofMillis(200));
    assertThat(
            run(quiet(), "i=0; while :; do echo $((i+=1)); sleep 0.02; done", brief)
                .error()
                .message())
        .contains("the screen kept changing");
    Step wrong =
        Step.of(
            "look",
            Action.observe(),
            Assertion.snapshot(folder, MENU),
            Assertion.screenContains("two"));
    assertThat(run(quiet(), "echo one", wrong).passed()).isFalse();
    assertThat(file()).doesNotExist();
  }

  @Test
  void aSnapshotWithASecretHoldsOnTapeToo() {
    Path tapes = folder.resolve("tapes");
    String script = "echo token: ghp_$(echo 1a2B3c4D5e6F7g8H9i0J1k2L3m4N5o6P7q8R) end";
    check(quiet().tapes(tapes), MENU, script);
    assertThat(file()).hasContent(HEADING + "token: *** end\n");
    check(quiet().tapes(tapes).record(RecordMode.DISABLED), MENU, script);
  }

  @Test
  void aMismatchAtTheEndOfATapeStillShowsItsDiff() throws IOException {
    Path tapes = folder.resolve("tapes");
    Files.writeString(file(), HEADING + "one");
    check(quiet().tapes(tapes), MENU, "echo one; read x");
    Files.writeString(file(), HEADING + "once");
    assertThatThrownBy(
            () -> check(quiet().tapes(tapes).record(RecordMode.DISABLED), MENU, "echo one; read x"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("at row 0, column 2");
  }

  @Test
  void aSnapshotThatIsWrittenDuringARecordingStaysOffTheTapeWithItsFolders() {
    String script =
        "mkdir -p a.yaml.snapshots new/own; touch a.yaml.snapshots/a.txt new/own/a.txt made";
    var replay =
        quiet()
            .tapes(folder.resolve("tapes"))
            .scope("test")
            .snapshots(folder.resolve("new/own"))
            .build();
    try (replay) {
      replay.spawn(Launch.of("/bin/sh", "-c", script).withCwd(folder)).awaitExit();
    }
    assertThat(replay.summary().files().values()).containsExactly(List.of("made"));
  }
}
