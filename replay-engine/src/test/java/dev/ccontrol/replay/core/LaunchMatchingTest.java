package dev.ccontrol.replay.core;

import static dev.ccontrol.replay.core.Script.PIPES;
import static dev.ccontrol.replay.core.Script.PTY;
import static dev.ccontrol.replay.core.Script.missOf;
import static dev.ccontrol.replay.core.Script.play;
import static dev.ccontrol.replay.core.Script.startingWith;
import static dev.ccontrol.replay.core.Script.unconfigured;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.log.LogEvent;
import dev.ccontrol.replay.match.MatchResult;
import dev.ccontrol.replay.mode.CwdMode;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchMatchingTest {
  private static Tape with(Consumer<TapeMeta.Builder> meta) {
    return startingWith("hit").meta(meta).exit(0);
  }

  private static void assertHit(ReplayBuilder builder, Launch launch, Tape tape) {
    assertThat(play(builder, launch, tape).out()).isEqualTo("hit");
  }

  @Test
  void theProgramMatchesByFileName() {
    assertHit(unconfigured(), Launch.of("/opt/tools/prog"), with(meta -> {}));
    assertThat(missOf(() -> play(unconfigured(), Launch.of("other"), with(meta -> {}))))
        .hasMessageContaining("other was never recorded");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "--seed", "/^[0-9]+$/"})
  void argumentsAreIgnoredByPositionNameOrRegex(String rule) {
    Tape tape = with(meta -> meta.args(List.of("run", "--seed", "1", "all")));
    assertHit(
        unconfigured().ignoreArgs(rule), Launch.of("prog", "run", "--seed", "2", "all"), tape);
    missOf(
        () ->
            play(
                unconfigured().ignoreArgs(rule),
                Launch.of("prog", "run", "--seed", "2", "some"),
                tape));
  }

  @Test
  void aMissOnSeveralArgumentsNamesThemAll() {
    Tape tape = with(meta -> meta.args(List.of("a", "b", "c")));
    Launch launch = Launch.of("prog", "x", "b", "y");
    assertThat(missOf(() -> play(unconfigured(), launch, tape)))
        .hasMessageContaining("pass --ignore-args 0 --ignore-args 2.");
    assertHit(unconfigured().ignoreArgs("0").ignoreArgs("2"), launch, tape);
  }

  @Test
  void aMissOnAnInsertedArgumentAdvisesNoPosition() {
    Tape tape = with(meta -> meta.args(List.of("log", "main")));
    assertThat(missOf(() -> play(unconfigured(), Launch.of("prog", "log", "-p", "main"), tape)))
        .hasMessageContaining("The number of arguments has changed.")
        .hasMessageNotContaining("--ignore-args");
  }

  @Test
  void aMissDoesNotMarkAPathThatFitsItsPlaceholder() {
    Tape tape = with(meta -> meta.args(List.of("{{tmp:1}}/a.db", "old")));
    Launch launch = Launch.of("prog", "/tmp/tmpx81kq2/a.db", "new");
    assertThat(missOf(() -> play(unconfigured(), launch, tape)))
        .hasMessageContaining("received  \"prog {{tmp:1}}/a.db new\"\n" + " ".repeat(33) + "^");
  }

  @Test
  void aMissOnArgumentsNamesTheFlagThatFixesIt() {
    Tape tape = with(meta -> meta.args(List.of("log", "-3")));
    assertThat(missOf(() -> play(unconfigured(), Launch.of("prog", "log", "-5"), tape)))
        .hasMessageContaining("#1, which differs in args")
        .hasMessageContaining("recorded  \"prog log -3\"")
        .hasMessageContaining("--ignore-args 1");
    assertHit(
        unconfigured()
            .commandMatcher(
                (recorded, received, context) ->
                    MatchResult.of(recorded.get(1).equals(received.get(1)), "another verb")),
        Launch.of("prog", "log"),
        tape);
  }

  @Test
  void onlyVariablesThatWereSetOrAllowedCount() {
    Tape tape = with(meta -> meta.env(Map.of("MODE", "a")));
    assertHit(unconfigured(), PTY.withBaseEnv(Map.of("OTHER", "x")).withEnv("MODE", "a"), tape);
    assertHit(unconfigured().allowEnv("MO*"), PTY.withBaseEnv(Map.of("MODE", "a")), tape);
    assertHit(unconfigured().ignoreEnv("MODE"), PTY.withEnv("MODE", "b"), tape);
    assertHit(
        unconfigured().envMatcher((recorded, received, context) -> MatchResult.match()), PTY, tape);
    assertThat(missOf(() -> play(unconfigured(), PTY.withEnv("MODE", "b"), tape)))
        .hasMessageContaining("--ignore-env MODE");
  }

  @Test
  void aSecretInTheLaunchBindsForTheOutput() {
    Tape tape =
        startingWith("as {{secret:1}}")
            .meta(meta -> meta.args(List.of("--key={{secret:1}}")))
            .exit(0);
    assertThat(play(unconfigured(), Launch.of("prog", "--key=mine"), tape).out())
        .isEqualTo("as mine");
  }

  @Test
  void theFolderCountsUnlessItIsIgnored(@TempDir Path elsewhere) {
    Tape tape = with(meta -> meta.cwd("."));
    assertHit(unconfigured(), PTY, tape);
    assertHit(unconfigured().matchCwd(CwdMode.IGNORE), PTY.withCwd(elsewhere), tape);
    assertHit(
        unconfigured().cwdMatcher((recorded, received, context) -> MatchResult.match()),
        PTY.withCwd(elsewhere),
        tape);
    assertThat(missOf(() -> play(unconfigured(), PTY.withCwd(elsewhere), tape)))
        .hasMessageContaining("--match-cwd ignore");
    missOf(() -> play(unconfigured().matchCwd(CwdMode.EXACT), PTY, tape));
  }

  @Test
  void aRequestedTagIsNeverCrossed() {
    assertHit(unconfigured(), PTY, with(meta -> meta.tag("a")));
    missOf(() -> play(unconfigured().tag("b"), PTY, with(meta -> meta.tag("a"))));
    missOf(() -> play(unconfigured().tag("b"), PTY, with(meta -> {})));
  }

  @Test
  void aTapeOfTheOtherKindIsAMiss() {
    assertThat(
            missOf(() -> play(unconfigured(), PIPES, with(meta -> meta.pty(TerminalSize.DEFAULT)))))
        .hasMessageContaining("--pty");
    assertThat(missOf(() -> play(unconfigured(), PTY, with(meta -> meta.kind(TapeKind.PIPES)))))
        .hasMessageContaining("--pipes");
  }

  @Test
  void anotherSizeWarnsAndIsAMissOnceTheScreenIsRead() {
    var log = new ArrayList<LogEvent>();
    Tape wide = startingWith("wide").meta(meta -> meta.pty(new TerminalSize(24, 120))).cutAfter(1);
    Tap tap = play(unconfigured().log(log::add), PTY, wide);
    assertThat(log).anyMatch(event -> event.event().equals("size"));
    assertThat(missOf(tap.waits()::screenInUse)).hasMessageContaining("120 columns");
    assertThat(play(wide, with(meta -> meta.pty(TerminalSize.DEFAULT))).out()).isEqualTo("hit");
  }

  @Test
  void textThatLooksLikeAPlaceholderIsPlayedAsItWasSaid() {
    assertThat(play(startingWith("{{!cwd}} {{!!home}} {{other}}").exit(0)).out())
        .isEqualTo("{{cwd}} {{!home}} {{other}}");
  }
}
