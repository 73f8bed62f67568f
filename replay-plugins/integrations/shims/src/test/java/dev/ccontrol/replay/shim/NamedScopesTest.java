package dev.ccontrol.replay.shim;

import static dev.ccontrol.replay.mode.RecordMode.DISABLED;
import static dev.ccontrol.replay.mode.RecordMode.NEW;
import static dev.ccontrol.replay.mode.RecordMode.OVERWRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.mode.RecordMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scopes that a script names itself, so that nothing tells how each test ended. */
class NamedScopesTest {
  private static final String A_AND_B =
      "CCONTROL_SCOPE=a next-id; next-id; CCONTROL_SCOPE=b next-id";
  private SuiteFixture suite;

  @BeforeEach
  void makeAProject(@TempDir Path temporary) throws IOException {
    suite = new SuiteFixture(temporary);
  }

  private SuiteFixture.Run sh(RecordMode mode, String script) throws Exception {
    return suite.run(mode, "sh", "-c", script);
  }

  @Test
  void eachCallPicksItsScopeAndOverwriteReplacesOnlyThoseThatCalled() throws Exception {
    sh(NEW, A_AND_B).green();
    sh(OVERWRITE, "CCONTROL_SCOPE=a next-id").green();

    assertThat(
            sh(DISABLED, "CCONTROL_SCOPE=b next-id; CCONTROL_SCOPE=a next-id; next-id")
                .green()
                .output())
        .isEqualTo("3\n4\n2\n");
  }

  @Test
  void aVariableOfTheUsersChoiceNamesTheTestAndIsNotMatched() throws Exception {
    suite.scopeFrom("CASE");
    sh(NEW, "CASE=a next-id; CASE=b next-id").green();
    Files.move(suite.path("tapes/b"), suite.path("tapes/c"));

    assertThat(sh(DISABLED, "CASE=c next-id").green().output()).isEqualTo("2\n");
  }

  @Test
  void aFailedRunSavesNewScopesAndReplacesNone() throws Exception {
    sh(NEW, "CCONTROL_SCOPE=a next-id").green();
    Map<String, String> before = suite.tapes();

    assertThat(sh(OVERWRITE, "CCONTROL_SCOPE=a next-id; CCONTROL_SCOPE=b next-id; false").log())
        .contains("not saved, since the run failed (--save-on-failure saves all the same):\n  a\n");

    assertThat(suite.changedSince(before)).containsExactly("b");
  }

  @Test
  void aMissAdvisesACommandThatRecordsOnlyItsScope() throws Exception {
    sh(NEW, A_AND_B).green();
    Map<String, String> before = suite.tapes();
    String edited = A_AND_B.replace("=b", "=c");

    SuiteFixture.Run missed = sh(DISABLED, edited);
    assertThat(missed.failures())
        .singleElement()
        .asString()
        .endsWith("ccontrol with --record-only c -- sh -c '" + edited + "'");
    assertThat(missed.log())
        .contains("c has no tapes. The tapes of b would fit")
        .doesNotContain("tapes of a");

    suite.recordOnly("c");
    assertThat(sh(DISABLED, edited).green().output()).isEqualTo("1\n2\n4\n");
    assertThat(suite.changedSince(before)).containsExactly("c");
  }

  @Test
  void aSecretStaysOutOfOtherScopesAndOfNames() throws Exception {
    String learned = "Zq81xk" + "Pw4Lm3";
    String inherited = "Hn72vb" + "Qt5Rs9";
    suite.variable("API_TOKEN", inherited);

    sh(
            NEW,
            "CCONTROL_SCOPE=a next-id %1$s; CCONTROL_SCOPE=b next-id --token %1$s; CCONTROL_SCOPE=c-$API_TOKEN next-id"
                .formatted(learned))
        .green();

    assertThat(suite.tapes()).hasSize(3).asString().doesNotContain(learned, inherited);
  }

  @Test
  void aSecretThatOnlyAStubWasGivenStaysOutOfEveryTapeAndLog() throws Exception {
    String argument = "Zq81xk" + "Pw4Lm3";
    String input = "Hn72vb" + "Qt5Rs9";
    String script =
        """
        ccontrol() { "${PATH%%/bin:*}/commands" "$@"; }
        export CCONTROL_SCOPE=stubs-only
        ccontrol stub next-id login '*'; next-id login --token ARGUMENT
        CCONTROL_SCOPE=mixed
        ccontrol stub --read-stdin next-id login; echo password=INPUT | next-id login
        next-id INPUT
        CCONTROL_SCOPE=live
        next-id ARGUMENT INPUT; ccontrol calls
        """
            .replace("ARGUMENT", argument)
            .replace("INPUT", input);

    assertThat(sh(NEW, script).green().output()).isEqualTo("1\n2\nnext-id *** ***\n");
    assertThat(suite.tapes()).hasSize(2).asString().doesNotContain(argument, input);
    assertThat(sh(DISABLED, script).green().output()).isEqualTo("1\n2\nnext-id *** ***\n");
  }

  @Test
  void ofSeveralScopesThatBeginAlikeAMissOffersTheOneWithItsName() throws Exception {
    sh(NEW, "for t in a b c d; do CCONTROL_SCOPE=old/$t next-id; done").green();

    assertThat(sh(DISABLED, "CCONTROL_SCOPE=new/d next-id").log())
        .contains("The tapes of old/d would fit")
        .doesNotContain("The tapes of old/a");
  }

  @Test
  void aMissingProgramLooksTheSameOnReplayAndOnceItIsInstalled() throws Exception {
    String script = "CCONTROL_SCOPE=a next-id; echo $?";
    suite.uninstall();
    SuiteFixture.Run recorded = sh(NEW, script).green();
    suite.install();

    assertThat(recorded.output()).isEqualTo("next-id: command not found\n127\n");
    assertThat(recorded.log()).contains("next-id is not installed, and that has been recorded");
    assertThat(sh(DISABLED, script).green().output()).isEqualTo(recorded.output());
    assertThat(sh(OVERWRITE, script).green().output()).isEqualTo("1\n0\n");
    assertThat(sh(DISABLED, script).green().output()).isEqualTo("1\n0\n");
  }

  @Test
  void aMachineWithoutTheProgramChangesNoTapeOfASuiteThatHasIt() throws Exception {
    sh(NEW, A_AND_B).green();
    Map<String, String> before = suite.tapes();
    suite.uninstall();

    assertThat(sh(OVERWRITE, A_AND_B + "; true").log()).contains("next-id could not be started");
    assertThat(sh(NEW, "CCONTROL_SCOPE=c next-id; true").log())
        .contains("next-id is not installed here");

    assertThat(suite.changedSince(before)).isEmpty();
  }

  @Test
  void theTestsOfARunInFormat1StayOneScopeUntilItIsOverwritten() throws Exception {
    for (int id = 8; id <= 9; id++) {
      suite.write(
          "tapes/run/next-id/" + id + ".json5",
          """
          {formatVersion: 1, meta: {program: 'next-id', args: [], env: {PYTEST_CURRENT_TEST: 't.py::t%d (call)'},
            scope: 'run', call: 1}, exchanges: [{output: {chunks: [{dataText: '%1$d'}]}, exit: {code: 0}}]}
          """
              .formatted(id));
    }
    String script = "PYTEST_CURRENT_TEST='t.py::t9 (call)' next-id";

    assertThat(sh(NEW, script).green().output()).isEqualTo("9");

    sh(OVERWRITE, script).green();
    assertThat(suite.tapes()).containsOnlyKeys("t.py/t9");
    assertThat(sh(DISABLED, script).green().output()).isEqualTo("1\n");
  }

  @Test
  void aCredentialInAScopesNameIsMaskedAndAnotherFindsItsTapes() throws Exception {
    String script =
        "CCONTROL_SCOPE='key[%s]' next-id; CCONTROL_SCOPE='url[https:||ada:%s@host]' next-id; CCONTROL_SCOPE=\"env[$(echo $API_TOKEN | tr / '|')]\" next-id";
    suite.variable("API_TOKEN", "Vb61" + "/nRq07Xe");
    sh(NEW, script.formatted(key("Zq81"), "Hn72vb" + "Qt5Rs9")).green();

    assertThat(suite.tapes()).hasSize(3).asString().doesNotContain("Zq81", "Hn72", "nRq07");
    suite.variable("API_TOKEN", "Kd93" + "/mWs15Yu");
    assertThat(sh(DISABLED, script.formatted(key("Lp40"), "Tg58wc" + "Jx2Fd6")).green().output())
        .isEqualTo("1\n2\n3\n");
  }

  @Test
  void scopesThatDifferOnlyInACredentialFailTheRun() throws Exception {
    SuiteFixture.Run run =
        sh(
            NEW,
            "for k in %s %s; do CCONTROL_SCOPE=t[$k] next-id; done; true"
                .formatted(key("Zq81"), key("Lp40")));

    assertThat(run.failures()).singleElement().asString().contains("E_REDACTION", "t[***]");
    assertThat(run.output() + run.log() + suite.tapes()).doesNotContain("Zq81", "Lp40");
  }

  @Test
  void aScopeNamedAfterACredentialThatOnlyItsCallRevealsIsNotSaved() throws Exception {
    String script =
        "for p in Hn72vb"
            + "Qt5Rs9 expired-token; do CCONTROL_SCOPE=login[$p] next-id --token $p; done";

    assertThatThrownBy(() -> sh(NEW, script))
        .hasMessageContainingAll("E_REDACTION", "login[***]", "ids=")
        .hasMessageNotContaining("Hn72");
    assertThat(suite.tapes()).containsOnlyKeys("login_expired-token_");
  }

  private static String key(String part) {
    return "ghp" + "_" + (part + "xkPw4").repeat(4);
  }
}
