package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.fake.FakeProcess;
import dev.ccontrol.replay.fake.FakePrograms;
import dev.ccontrol.replay.fake.FakeShell;
import dev.ccontrol.replay.fake.IdleConsole;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.spi.CallerProcess;
import dev.ccontrol.replay.tools.TapeReport;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScopeTest {
  @TempDir Path temporary;
  private final FakePrograms programs = new FakePrograms();
  private final FakeShell shell = new FakeShell();
  private TapeFolder tapes;

  @BeforeEach
  void useAnEmptyFolder() {
    tapes = new TapeFolder(temporary, programs);
    programs.install("sh", shell);
    programs.install("upper", process -> process.print(process.readAll().toUpperCase(Locale.ROOT)));
    programs.install("wait", FakeProcess::readAll);
  }

  private String sh(Replay replay, String command) {
    try (Tap tap =
        new Tap(replay::open, Launch.of("sh", "-c", command).withPipes().withCwd(temporary))) {
      tap.awaitExit();
      return tap.out().strip();
    }
  }

  private List<String> run(ReplayBuilder builder, String... commands) {
    try (Replay replay = builder.scope("release/v1").build()) {
      return Arrays.stream(commands).map(command -> sh(replay, command)).toList();
    }
  }

  private static final String[] BEFORE_AND_AFTER = {"echo 1 >f", "cat f", "echo 2 >f", "cat f"};

  @Test
  void identicalCallsReplayInRecordedOrderAndOneTooManyIsAMiss() throws IOException {
    run(tapes.builder(), BEFORE_AND_AFTER);
    assertThat(tapes.files())
        .hasSize(4)
        .allMatch(file -> file.startsWith(tapes.root.resolve("release/v1/sh")));
    assertThat(run(tapes.offline(), BEFORE_AND_AFTER)).containsExactly("", "1", "", "2");
    assertThatThrownBy(
            () -> run(tapes.offline().callOrder(MatchOrder.ANY), "cat f", "cat f", "cat f"))
        .hasMessageContaining("one call too many")
        .hasMessageContaining("2 times");
  }

  @ParameterizedTest
  @EnumSource(MatchOrder.class)
  void callsThatALooseRuleMakesAlikeReplayInRecordedOrder(MatchOrder order) {
    List<String> recorded = callWithPorts(tapes.builder(), "1", "1", "2");

    assertThat(recorded).doesNotHaveDuplicates();
    assertThat(callWithPorts(tapes.offline().ignoreEnv("PORT").callOrder(order), "7", "7", "8"))
        .isEqualTo(recorded);
  }

  @Test
  void aMissShowsARecordedVariableWithItsFolderFilledIn() {
    callWithPorts(tapes.builder(), Path.of("one").toAbsolutePath().toString());

    assertThatThrownBy(() -> callWithPorts(tapes.offline(), "2"))
        .hasMessageContaining("/one\"")
        .hasMessageNotContaining("{{");
  }

  private List<String> callWithPorts(ReplayBuilder builder, String... ports) {
    var printed = new ArrayList<String>();
    try (Replay replay = builder.scope("ports").build()) {
      for (String port : ports) {
        Launch launch = Launch.of("sh", "-c", "echo $$").withPipes().withEnv("PORT", port);
        try (Tap tap = new Tap(replay::open, launch)) {
          tap.awaitExit();
          printed.add(tap.out());
        }
      }
    }
    return printed;
  }

  @Test
  void tapesThatArriveAfterAPreloadAreReplayed() {
    try (Replay early = tapes.offline().scope("release/v1").build()) {
      early.preload();
      run(tapes.builder(), "echo 1");
      assertThat(sh(early, "echo 1")).isEqualTo("1");
    }
  }

  @Test
  void aReplayDoesNotChooseBetweenTagsByItself() {
    run(tapes.builder().tag("a"), "echo 1");
    assertThat(run(tapes.offline(), "echo 1")).containsExactly("1");

    run(tapes.builder().tag("b"), "echo 1");
    assertThatThrownBy(() -> run(tapes.offline(), "echo 1"))
        .hasMessageContaining("no tag was asked for")
        .hasMessageContaining("--tag b");
  }

  @Test
  void runsOfOneScopeWithDifferentTagsNeitherReplaceNorAnswerEachOther() throws IOException {
    run(tapes.builder().tag("old"), "echo 8 >f", "cat f", "echo 9 >f", "cat f");
    run(tapes.builder().record(RecordMode.OVERWRITE), BEFORE_AND_AFTER);

    assertThat(tapes.files()).hasSize(8);
    assertThat(run(tapes.offline().callOrder(MatchOrder.ANY), "cat f", "cat f"))
        .containsExactly("1", "2");
    assertThat(run(tapes.offline().callOrder(MatchOrder.ANY).tag("old"), "cat f", "cat f"))
        .containsExactly("8", "9");
    assertThatThrownBy(
            () -> run(tapes.offline().callOrder(MatchOrder.ANY), "cat f", "cat f", "cat f"))
        .hasMessageContaining("one call too many");
  }

  @Test
  void tapesNeverCrossScopes() {
    run(tapes.builder(), "echo in");
    assertThatThrownBy(() -> sh(tapes.offline().build(), "echo in"))
        .hasMessageContaining("--scope release/v1");
    assertThatThrownBy(() -> sh(tapes.offline().scope("other").build(), "echo in"))
        .isInstanceOf(TapeMissException.class);
  }

  @Test
  void aMissAfterAReplayedCallFailsAndOverwriteReplacesTheWholeScope() throws IOException {
    run(tapes.builder(), BEFORE_AND_AFTER);
    assertThatThrownBy(() -> run(tapes.builder(), "echo 1 >f", "wc -l <f"))
        .hasMessageContaining("--record overwrite");
    String kept =
        Files.readString(
            tapes.files().stream()
                .filter(file -> file.toString().contains("echo-1"))
                .findFirst()
                .orElseThrow());

    run(tapes.builder().record(RecordMode.OVERWRITE), "echo 1 >f", "wc -l <f");
    assertThat(tapes.files())
        .hasSize(2)
        .anySatisfy(file -> assertThat(file).content().isEqualTo(kept));
    assertThat(run(tapes.offline(), "echo 1 >f", "wc -l <f")).containsExactly("", "1");
  }

  @Test
  void aDiscardedRunLeavesOldTapesUntouched() throws IOException {
    run(tapes.builder(), "echo old");
    String before = tapes.onlyText();
    try (Replay replay = tapes.builder().record(RecordMode.OVERWRITE).scope("release/v1").build()) {
      sh(replay, "echo new");
      replay.discard();
    }
    assertThat(tapes.onlyText()).isEqualTo(before);
  }

  @Test
  void aSecretLearnedInALaterCallIsMaskedInAnEarlierOne() throws IOException {
    String value = "Zq" + "81xkPw4" + "Lm3";
    shell.write("f", value);
    run(tapes.builder(), "cat f", "echo password=$(cat f)");
    assertThat(tapes.files())
        .hasSize(2)
        .allSatisfy(file -> assertThat(file).content().doesNotContain(value));
  }

  @Test
  void overlappingIdenticalLaunchesAreToldApartByTheirInput() {
    Launch upper = Launch.of("upper").withPipes();
    BiConsumer<ReplayBuilder, List<String>> inParallel =
        (builder, words) -> {
          try (Replay replay = builder.scope("s").build()) {
            List<Tap> taps = words.stream().map(word -> new Tap(replay::open, upper)).toList();
            for (int i = 0; i < words.size(); i++) {
              taps.get(i).send(words.get(i) + "\n").eof().awaitExit();
              assertThat(taps.get(i).out()).isEqualTo(words.get(i).toUpperCase(Locale.ROOT) + "\n");
            }
          }
        };
    inParallel.accept(tapes.builder(), List.of("a", "b", "a"));
    inParallel.accept(tapes.offline(), List.of("b", "a", "a"));
    assertThatThrownBy(() -> inParallel.accept(tapes.offline(), List.of("b", "b", "a")))
        .isInstanceOf(TapeMissException.class);
  }

  @Test
  void aCallThatPassesOverAnEarlierOneIsAMissThatNamesIt() {
    run(tapes.builder(), "echo v1 >tags", "cat tags");
    TapeMissException miss = Script.missOf(() -> run(tapes.offline(), "cat tags", "echo v1 >tags"));
    assertThat(miss.kind()).isEqualTo(TapeMissException.Kind.OUT_OF_ORDER);
    assertThat(miss).hasMessageContainingAll("echo v1 >tags", "--call-order any");
    assertThat(run(tapes.offline().callOrder(MatchOrder.ANY), "cat tags")).containsExactly("v1");
  }

  @Test
  void aCallWhoseTapeWasDeletedIsNotDemanded() throws IOException {
    run(tapes.builder(), "echo a", "echo b");
    Files.delete(tapes.files().get(0));
    assertThat(run(tapes.offline(), "echo b")).containsExactly("b");
  }

  @Test
  void aCallThatComesEarlyFromAnotherThreadWaitsForTheOneBeforeIt() throws Exception {
    run(tapes.builder(), "echo a", "echo b");
    try (Replay replay = tapes.offline().scope("release/v1").build()) {
      var early = new FutureTask<>(() -> sh(replay, "echo b"));
      var thread = new Thread(early);
      thread.start();
      while (thread.getState() != Thread.State.TIMED_WAITING && !early.isDone()) {
        Thread.onSpinWait();
      }
      assertThat(sh(replay, "echo a")).isEqualTo("a");
      assertThat(early.get()).isEqualTo("b");
    }
  }

  @Test
  void recordingAgainInAnotherOrderStoresThatOrder() {
    run(tapes.builder(), "echo a", "echo b");
    run(tapes.builder().record(RecordMode.OVERWRITE), "echo b", "echo a");
    assertThat(run(tapes.offline(), "echo b", "echo a")).containsExactly("b", "a");
  }

  @Test
  void overlappingCallsReplayInAnyOrderAndRecordingThemAgainTouchesNothing() throws IOException {
    BiConsumer<ReplayBuilder, List<String>> together =
        (builder, words) -> {
          try (Replay replay = builder.scope("release/v1").build()) {
            sh(replay, "echo first");
            List<Tap> taps =
                words.stream()
                    .map(word -> new Tap(replay::open, Launch.of("wait", word).withPipes()))
                    .toList();
            taps.forEach(tap -> tap.eof().awaitExit());
            sh(replay, "echo last");
          }
        };
    together.accept(tapes.builder(), List.of("a", "b", "c"));
    together.accept(tapes.offline(), List.of("c", "b", "a"));
    var before = new ArrayList<String>();
    for (Path file : tapes.files()) {
      before.add(Files.readString(file));
    }
    together.accept(tapes.builder().record(RecordMode.OVERWRITE), List.of("b", "c", "a"));
    assertThat(tapes.files()).zipSatisfy(before, (file, text) -> assertThat(file).hasContent(text));
  }

  @Test
  void afterALiveCallTheRestIsLiveAndTheTapesAreReplacedTogether() throws IOException {
    run(tapes.builder(), "touch notes", "wc -l <notes", "echo gone");
    String[] adding = {"echo x >>notes", "wc -l <notes"};
    assertThat(run(tapes.builder(), adding)).containsExactly("", "1");
    assertThat(tapes.files()).hasSize(2);
    assertThat(run(tapes.offline(), adding)).containsExactly("", "1");
  }

  @Test
  void afterALiveCallOneThatMayNotRunIsAMiss() {
    run(tapes.builder(), "echo a", "echo b");
    ReplayBuilder onlyA =
        tapes
            .builder()
            .record(
                context ->
                    context.launch().args().contains("echo a")
                        ? RecordMode.OVERWRITE
                        : RecordMode.DISABLED);
    assertThat(Script.missOf(() -> run(onlyA, "echo a", "echo b")))
        .hasMessageContaining("ran for real");
  }

  @Test
  void aProgramThatIsNotInstalledDoesNotMakeTheRestLive() {
    run(tapes.builder(), "echo $$");
    List<String> recorded = run(tapes.offline(), "echo $$");
    try (Replay replay = tapes.builder().scope("release/v1").build()) {
      assertThatThrownBy(() -> replay.spawn("no-such-program")).isInstanceOf(LaunchException.class);
      assertThat(recorded).containsExactly(sh(replay, "echo $$"));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NEW", "OVERWRITE"})
  void aFailedRunSavesAFirstRecordingAndReplacesNone(RecordMode mode) throws IOException {
    for (String command : List.of("echo first", "echo second")) {
      try (Replay replay = tapes.builder().record(mode).scope("release/v1").build()) {
        sh(replay, command);
        replay.markFailed();
      }
      assertThat(tapes.onlyText()).contains("first");
    }
    assertThat(tapes.logged("not-saved")).singleElement().asString().contains("--save-on-failure");
  }

  @Test
  void callsThatWereNotMadeFailTheRunIfAllAreRequired() {
    run(tapes.builder(), "echo a", "echo b");
    run(tapes.offline().requireAllCalls(true), "echo a", "echo b");
    assertThat(Script.missOf(() -> run(tapes.offline().requireAllCalls(true), "echo a")))
        .hasMessageContaining("echo-b")
        .hasMessageNotContaining("echo-a");
  }

  @Test
  void aLogThatThrowsCostsNeitherTheRunNorItsTapes() {
    run(
        tapes
            .builder()
            .log(
                event -> {
                  throw new IllegalStateException("the log is closed");
                }),
        "echo a");
    assertThat(run(tapes.offline(), "echo a")).containsExactly("a");
  }

  @Test
  void scopesOnOneRuntimeKeepTheirOwnOrderFailuresAndTapes() {
    try (Replay runtime = tapes.recording();
        Replay one = runtime.openScope("one");
        Replay two = runtime.openScope("two")) {
      sh(one, "echo 1 >f");
      sh(one, "cat f");
      sh(two, "echo 2 >f");
      sh(two, "cat f");
    }
    try (Replay runtime = tapes.offline().build()) {
      Replay one = runtime.openScope("one");
      Replay two = runtime.openScope("two");
      sh(two, "echo 2 >f");
      Script.missOf(() -> sh(one, "echo 2 >f"));
      assertThat(sh(two, "cat f")).isEqualTo("2");
      assertThat(one.failures()).hasSize(1);
      assertThat(two.failures()).isEmpty();
      assertThat(two.summary().used()).hasSize(2).allMatch(id -> id.startsWith("two/"));
    }
  }

  @Test
  void aScopeThatIsOpenedAgainSeesWhatItsLastRunSaved() {
    run(tapes.builder(), "echo a", "echo b");
    try (Replay runtime = tapes.recording()) {
      try (Replay scope = runtime.openScope("release/v1")) {
        sh(scope, "echo c");
      }
      try (Replay scope = runtime.openScope("release/v1")) {
        assertThat(sh(scope, "echo c")).isEqualTo("c");
        assertThat(Script.missOf(() -> sh(scope, "echo a"))).hasMessageContaining("no tape");
      }
    }
  }

  @Test
  void aFailedRunAddsNothingToAScopeThatHasTapes() throws IOException {
    run(tapes.builder(), "echo a");
    try (Replay replay = tapes.builder().record(RecordMode.OVERWRITE).scope("release/v1").build()) {
      sh(replay, "echo a");
      sh(replay, "echo down");
      replay.markFailed();
    }
    assertThat(tapes.files()).hasSize(1);
  }

  @Test
  void theTapesOfAProgramThatIsNoLongerInstalledAreKept() throws IOException {
    tapes.write(
        "release/v1/gone/a.json5",
        "{formatVersion: 2, meta: {program: 'gone', scope: 'release/v1', call: 1, step: 1}, exchanges: [{exit: {code: 0}}]}");
    try (Replay replay = tapes.builder().scope("release/v1").build()) {
      sh(replay, "echo new");
      assertThatThrownBy(() -> replay.spawn("gone")).isInstanceOf(LaunchException.class);
    }
    assertThat(tapes.onlyText()).contains("gone");
    assertThat(tapes.logged("not-saved"))
        .singleElement()
        .asString()
        .contains("gone could not be started");
  }

  @Test
  void recordingAgainStoresAnOrderThatHasBecomeCertain() {
    try (Replay replay = tapes.builder().scope("release/v1").build()) {
      var first = new Tap(replay::open, Launch.of("wait").withPipes());
      sh(replay, "echo b");
      first.eof().awaitExit();
    }
    try (Replay replay = tapes.builder().record(RecordMode.OVERWRITE).scope("release/v1").build()) {
      new Tap(replay::open, Launch.of("wait").withPipes()).eof().awaitExit();
      sh(replay, "echo b");
    }
    assertThat(Script.missOf(() -> run(tapes.offline(), "echo b")))
        .hasMessageContaining("comes too early");
  }

  @Test
  void aScopeReadsItsTapesAheadAfterAPreload() {
    String[] commands = IntStream.range(0, 30).mapToObj(i -> "echo " + i).toArray(String[]::new);
    List<String> recorded = run(tapes.builder(), commands);
    try (Replay replay = tapes.offline().scope("release/v1").build()) {
      replay.preload();
      assertThat(Arrays.stream(commands).map(command -> sh(replay, command))).isEqualTo(recorded);
    }
  }

  @Test
  void aScopeLetsGoOfTheCallerOfACallThatHasEnded() {
    run(tapes.builder(), "echo 1");
    try (Replay replay = tapes.offline().scope("release/v1").build()) {
      var caller = new WeakReference<>(callFromAnotherProcess(replay));
      for (int tries = 0; tries < 20 && caller.get() != null; tries++) {
        System.gc();
      }
      assertThat(caller.get()).isNull();
      assertThat(replay.calls()).hasSize(1);
    }
  }

  private Console callFromAnotherProcess(Replay replay) {
    var caller = new SilentCaller();
    replay.run(Launch.of("sh", "-c", "echo 1").withPipes().withCwd(temporary), caller);
    return caller;
  }

  private static final class SilentCaller extends IdleConsole implements CallerProcess {
    @Override
    public List<Ancestor> ancestors() {
      return List.of();
    }

    @Override
    public Set<Long> runningProcesses() {
      return Set.of();
    }
  }

  @Test
  void theSearchForSecretsLooksAtTheScopesName() {
    String token = "ghp_" + "a1B2c3".repeat(6);
    try (Replay replay = tapes.builder().redact(false).scope("login " + token).build()) {
      sh(replay, "echo 1");
    }
    try (Replay replay = tapes.offline().build()) {
      assertThat(replay.tapes().redact(List.of(), true))
          .singleElement()
          .returns(TapeReport.Outcome.SECRET, TapeReport::outcome)
          .asString()
          .contains("name of its scope")
          .doesNotContain("a1B2c3");
    }
  }
}
