package dev.ccontrol.replay.core;

import static dev.ccontrol.replay.stub.CommandPattern.any;
import static dev.ccontrol.replay.stub.CommandPattern.anyOne;
import static dev.ccontrol.replay.stub.CommandPattern.command;
import static dev.ccontrol.replay.stub.CommandPattern.glob;
import static dev.ccontrol.replay.stub.CommandPattern.matching;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.fake.FakePrograms;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.stub.CommandPattern;
import dev.ccontrol.replay.stub.LoggedCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StubTest {
  private Path folder;
  private TapeFolder tapes;

  @BeforeEach
  void installAProgramThatNumbersItsAnswers(@TempDir Path temporary) {
    var programs = new FakePrograms();
    var runs = new AtomicInteger();
    programs.install("git", git -> git.print(git.args().get(0) + " " + runs.incrementAndGet()));
    folder = temporary;
    tapes = new TapeFolder(temporary, programs);
  }

  private static String git(Replay replay, String... args) {
    try (var call = new Tap(replay::open, Launch.of("git", args).withPipes())) {
      int exit = call.awaitExit().code();
      return call.out() + call.err() + (exit == 0 ? "" : " exit " + exit);
    }
  }

  private Replay recording() {
    return tapes.builder().record(RecordMode.NEW).scope("test").build();
  }

  private Replay replaying() {
    return tapes.offline().scope("test").requireAllCalls(true).build();
  }

  private void record(String... subcommands) {
    try (Replay replay = recording()) {
      List.of(subcommands).forEach(each -> git(replay, each));
    }
  }

  @Test
  void aStubAnswersAProcessAndIsNeverSaved() throws Exception {
    try (Replay replay = recording()) {
      replay.stub(command("git", "push", any())).exit(1).stdout("out\n").stderr("rejected");

      Process push = replay.start(new ProcessBuilder("/usr/bin/git", "push", "origin", "main"));

      assertThat(new String(push.getInputStream().readAllBytes(), UTF_8)).isEqualTo("out\n");
      assertThat(new String(push.getErrorStream().readAllBytes(), UTF_8)).isEqualTo("rejected");
      assertThat(push.waitFor()).isEqualTo(1);
    }
    assertThat(tapes.files()).isEmpty();
  }

  @Test
  void onATerminalBothStreamsComeInOrderWithItsLineEnds() {
    try (Replay replay = replaying()) {
      replay.stub(command("git")).stdout("a\n").stderr("b\n").stdout("c").killedBy(Signal.SEGV);

      try (var call = new Tap(replay::open, Launch.of("git"))) {
        assertThat(call.awaitExit()).isEqualTo(ExitStatus.killedBy(Signal.SEGV));
        assertThat(call.out()).isEqualTo("a\r\nb\r\nc");
      }
    }
  }

  @Test
  void theNewestStubAnswersUntilItIsUsedUp() {
    try (Replay replay = replaying()) {
      replay.stub(command("git", any())).stdout("old");
      replay.stub(command("git", "pull")).stdout("new").times(2);

      assertThat(List.of("pull", "log", "pull", "pull").stream().map(each -> git(replay, each)))
          .containsExactly("new", "old", "new", "old");
    }
  }

  @Test
  void parallelCallsShareOutTheAnswersExactly() {
    try (Replay replay = replaying()) {
      replay.stub(command("git")).stdout("rest");
      replay.stub(command("git")).stdout("first").times(50);

      assertThat(IntStream.range(0, 200).parallel().mapToObj(i -> git(replay)).toList())
          .filteredOn("first"::equals)
          .hasSize(50);
    }
  }

  @Test
  void aStubBelongsToItsScope() {
    try (Replay root = tapes.recording();
        Replay one = root.openScope("one");
        Replay other = root.openScope("other")) {
      one.stub(command("git", "pull")).stdout("stubbed");

      assertThat(git(other, "pull")).isEqualTo("pull 1");
      assertThat(git(one, "pull")).isEqualTo("stubbed");
      assertThat(other.calls()).hasSize(1);
      assertThat(root.calls()).isEmpty();
    }
  }

  @Test
  void aRetryFallsThroughToTheProgramAndThenToItsTape() {
    for (LoggedCall.Source last : List.of(LoggedCall.Source.LIVE, LoggedCall.Source.TAPE)) {
      try (Replay replay = last == LoggedCall.Source.LIVE ? recording() : replaying()) {
        replay.stub(command("git", "pull")).exit(1).times(2);

        assertThat(List.of("pull", "pull", "pull", "log").stream().map(each -> git(replay, each)))
            .containsExactly(" exit 1", " exit 1", "pull 1", "log 2");
        assertThat(replay.calls())
            .extracting(LoggedCall::source)
            .containsExactly(LoggedCall.Source.STUB, LoggedCall.Source.STUB, last, last);
      }
    }
  }

  @Test
  void aStubbedCallCountsAsPlayedAndItsTapeIsNotGivenToALaterCall() {
    record("status", "add", "commit", "status");

    try (Replay replay = replaying()) {
      replay.stub(command("git", "status")).stdout("stubbed").times(1);
      replay.stub(command("git", "add")).stdout("stubbed");

      assertThat(
              List.of("status", "add", "commit", "status").stream().map(each -> git(replay, each)))
          .containsExactly("stubbed", "stubbed", "commit 3", "status 4");
      assertThat(replay.summary().unused()).isEmpty();
    }
  }

  @Test
  void aStubDoesNotExcuseAnEarlierCallThatWasLeftOut() {
    record("add", "commit", "push");

    try (Replay replay = tapes.offline().scope("test").build()) {
      replay.stub(command("git", "commit"));
      git(replay, "commit");
      // After one miss, a call no longer waits for the ones before it.
      assertThatThrownBy(() -> git(replay, "other")).isInstanceOf(TapeMissException.class);

      assertThatThrownBy(() -> git(replay, "push")).hasMessageContaining("git add");
    }
  }

  @Test
  void aProgramCanBeStubbedAsNotInstalled() {
    try (Replay replay = recording()) {
      replay.stub(command("git", any())).notInstalled();

      assertThatThrownBy(() -> replay.spawn("git")).isInstanceOf(LaunchException.class);
      assertThatThrownBy(() -> replay.start(new ProcessBuilder("git", "log")))
          .isInstanceOf(IOException.class);
      assertThat(replay.calls().get(1)).hasToString("git log  (stub, exit code 127)");
      assertThat(replay.failures()).isEmpty();
    }
  }

  @Test
  void aProgramThatIsNotInstalledIsMissingWhateverItsArguments() {
    try (Replay replay = recording()) {
      replay.stub(command("git", "lfs")).notInstalled();
      assertThat(git(replay, "log")).isEqualTo("log 1");

      replay.stub(command("git")).notInstalled();
      assertThatThrownBy(() -> git(replay, "log")).isInstanceOf(LaunchException.class);
    }
  }

  @Test
  void aCommandLineInOneStringIsRefusedBeforeTheRealProgramRuns() {
    try (Replay replay = recording()) {
      git(replay, "push");
      assertThatThrownBy(() -> replay.verify(0, command("git push")))
          .hasMessageContaining("in one string");

      replay.stub(command("git push origin/main"));
      assertThatThrownBy(() -> git(replay, "push")).hasMessageContaining("in one string");
      assertThat(command("my tool").matches("my tool", List.of())).isTrue();
    }
  }

  @Test
  void aProcessThatHangsOutlastsItsTimeoutAndDiesOfASignal() throws Exception {
    try (Replay replay = replaying()) {
      replay.stub(command("git", "fetch")).hang();
      Process fetch = replay.start(new ProcessBuilder("git", "fetch"));

      assertThat(fetch.waitFor(50, TimeUnit.MILLISECONDS)).isFalse();
      assertThat(replay.calls().get(0).exit()).isEmpty();
      assertThat(fetch.destroyForcibly().waitFor()).isEqualTo(137);
      assertThat(replay.calls().get(0).exit()).contains(ExitStatus.killedBy(Signal.KILL));
    }
  }

  @Test
  void aSessionsWaitForAStubThatHangsTimesOutAtOnce() {
    try (Replay replay = tapes.offline().timeout(Duration.ofDays(1)).build()) {
      replay.stub(command("ssh", anyOne())).stdout("connecting").hang();

      try (Session ssh = replay.spawn("ssh", "host")) {
        ssh.expect("connecting");
        assertThatThrownBy(() -> ssh.expect("$ "))
            .isInstanceOfSatisfying(
                ReplayException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.E_TIMEOUT));
        ssh.send("\u0003");
        assertThat(ssh.awaitExit()).isEqualTo(ExitStatus.killedBy(Signal.INT));
      }
    }
  }

  @Test
  void aDelayHoldsTheAnswerBackAndASignalCutsItShort() {
    try (Replay replay = replaying()) {
      replay.stub(command("git", "soon")).delay(Duration.ofMillis(20)).stdout("done");
      replay.stub(command("git", "late")).delay(Duration.ofSeconds(Long.MAX_VALUE)).stdout("done");

      assertThat(git(replay, "soon")).isEqualTo("done");
      try (var call = new Tap(replay::open, Launch.of("git", "late").withPipes())) {
        call.transport.signal(Signal.WINCH);
        assertThat(call.exited()).isFalse();
        call.transport.signal(Signal.TERM);
        assertThat(call.awaitExit()).isEqualTo(ExitStatus.killedBy(Signal.TERM));
        assertThat(call.out()).isEmpty();
      }
    }
  }

  @Test
  void aStubThatReadsStdinAnswersAtItsEnd() {
    try (Replay replay = replaying()) {
      replay.stub(command("git", "apply")).readStdin().stdout("applied");

      try (var call = new Tap(replay::open, Launch.of("git", "apply").withPipes())) {
        assertThat(call.send("a\n", "b\n").out()).isEmpty();
        assertThat(call.eof().out()).isEqualTo("applied");
      }
      assertThat(replay.calls().get(0).input().text()).isEqualTo("a\nb\n");
    }
  }

  @Test
  void aStubWritesItsFilesInTheCallsFolderOverWhatIsThere() throws Exception {
    Path script = Files.writeString(folder.resolve("run.sh"), "old");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    try (Replay replay = replaying()) {
      replay
          .stub(command("git"))
          .file("new/{{cwd}}", "{{home}}")
          .file("run.sh", "first")
          .file("./run.sh", "second")
          .file("run.sh", "new");

      assertThat(replay.start(new ProcessBuilder("git").directory(folder.toFile())).waitFor())
          .isZero();
    }

    assertThat(folder.resolve("new/{{cwd}}")).hasContent("{{home}}");
    assertThat(script).hasContent("new").isExecutable();
  }

  @Test
  void aStubWithOnePathThatIsRefusedWritesNothingAndFailsTheRun() throws Exception {
    Files.createDirectory(folder.resolve("folder"));
    for (String path : List.of(".git/config", "tapes/a.json5", "folder", "/no-such-root/file")) {
      try (Replay replay = replaying()) {
        replay.stub(command("git")).file("fine", "").file(path, "");
        Process git = replay.start(new ProcessBuilder("git").directory(folder.toFile()));

        assertThatThrownBy(git::waitFor).hasMessageContaining("cannot write " + path + ", which");
        assertThat(replay.failures()).hasSize(1);
      }
    }

    assertThat(folder.resolve("fine")).doesNotExist();
  }

  @Test
  void patternsAccountForEveryArgument() {
    assertThat(selects(command("git", "push"), "push", "origin")).isFalse();
    assertThat(selects(command("git", "push", any()), "push")).isTrue();
    assertThat(selects(command("git", any(), "-f", any()), "push", "-f", "a", "b")).isTrue();
    assertThat(selects(command("git", any(), "-f"), "-f", "a")).isFalse();
    assertThat(selects(command("git", anyOne()))).isFalse();
    assertThat(selects(command("git", "*"), "log")).isFalse();
    assertThat(selects(command("git", glob("v?.[*")), "v1.[a/\nb")).isTrue();
    assertThat(selects(command("git", glob("a\\*")), "ab")).isFalse();
    assertThat(selects(command("git", glob("a\\*\\d")), "a*\\d")).isTrue();
    assertThat(selects(command("git", matching("\\d+"), 3, Path.of("a")), "12", "3", "a")).isTrue();
    assertThat(selects(command("git", matching("\\d")), "12")).isFalse();
    assertThat(selects(command("hg", any()))).isFalse();
  }

  private static boolean selects(CommandPattern pattern, String... args) {
    return pattern.matches("git", List.of(args));
  }

  @Test
  void valuesOutOfRangeAreRefused() {
    try (Replay replay = replaying()) {
      List<Runnable> mistakes =
          List.of(
              () -> command(""),
              () -> command("git", List.of("push")),
              () -> matching("("),
              () -> replay.stub(command("git")).exit(256),
              () -> replay.stub(command("git")).times(0),
              () -> replay.stub(command("git")).killedBy(Signal.WINCH),
              () -> replay.stub(command("git")).delay(Duration.ofMillis(-1)));

      mistakes.forEach(
          each -> assertThatThrownBy(each::run).hasMessageStartingWith("E_CLI_INVALID_ARG: "));
    }
  }
}
