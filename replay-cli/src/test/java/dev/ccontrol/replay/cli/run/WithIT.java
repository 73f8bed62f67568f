package dev.ccontrol.replay.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code ccontrol with}, from scripts in three languages and through every way of ending. */
class WithIT {
  private static final String RELEASE =
      """
      set -e
      git status --short
      git commit -q -a -m 'release 1.0'
      git status --short
      git log --format='%h %s'
      echo "create table r(v); insert into r values ('1.0'); select count(*), v from r;" | sqlite3 r.db
      git show no-such-tag 2>/dev/null || exit 3
      """;

  private static final String RELEASE_IN_PYTHON =
      """
      import subprocess, sys
      def git(*args): print(subprocess.check_output(["git", *args], text=True), end="")
      git("status", "--short")
      git("commit", "-q", "-a", "-m", "release 1.0")
      git("status", "--short")
      git("log", "--format=%h %s")
      sql = "create table r(v); insert into r values ('1.0'); select count(*), v from r;"
      print(subprocess.run(["sqlite3", "r.db"], input=sql, text=True, capture_output=True).stdout, end="")
      sys.exit(3 if subprocess.run(["git", "show", "no-such-tag"], capture_output=True).returncode else 0)
      """;

  @TempDir Path temporary;
  private Ccontrol cli;
  private Path tmp;

  @BeforeEach
  void makeFolders() throws IOException {
    tmp = Files.createDirectory(temporary.resolve("tmp"));
    cli = Ccontrol.in(temporary).withEnv("TMPDIR", tmp.toString());
  }

  static Stream<List<String>> releases() {
    return Stream.of(
        List.of("bash", "release.sh", RELEASE),
        List.of("python3", "release.py", RELEASE_IN_PYTHON));
  }

  @ParameterizedTest
  @MethodSource("releases")
  void aReleaseScriptReplaysInAnEmptyFolderWithNeitherProgram(List<String> script)
      throws IOException {
    Prerequisites.program("git");
    Prerequisites.program("sqlite3");
    String interpreter = interpreter(script.get(0));
    cli.sh(
            "git init -q . && git config user.name a && git config user.email a@example.com && echo 1 >f && git add f && git commit -qm first && echo 2 >f")
        .expectExit(0);
    String file = cli.write("../" + script.get(1), script.get(2)).toString();
    String[] args = {
      "with",
      "--shim",
      "git",
      "--shim",
      "sqlite3",
      "--tapes",
      temporary + "/tapes",
      "--",
      interpreter,
      file
    };

    Result recorded = cli.run(args).expectExit(3);
    Result replayed = elsewhere().run(args).expectExit(3);

    assertThat(recorded.out()).matches(" M f\n\\w+ release 1.0\n\\w+ first\n1\\|1.0\n");
    assertThat(recorded.err()).containsOnlyOnce("New tapes:");
    assertThat(replayed.out()).isEqualTo(recorded.out());
    assertThat(temporary.resolve("elsewhere/work").toFile().list()).containsExactly("r.db");
    assertThat(temporary.resolve("tapes").toFile().list())
        .singleElement()
        .asString()
        .endsWith("-" + script.get(1));
    assertThat(tmp).isEmptyDirectory();
  }

  /** A version manager's wrapper needs a PATH, so Python is asked where it really is. */
  private String interpreter(String name) {
    String found = Prerequisites.program(name).toString();
    return name.equals("python3")
        ? cli.sh(found + " -c 'import sys; print(sys.executable)'").out().strip()
        : found;
  }

  private Ccontrol elsewhere() throws IOException {
    return Ccontrol.in(Files.createDirectories(temporary.resolve("elsewhere"))).withoutPrograms();
  }

  @Test
  void tclExpectDrivesSqliteAtATerminal() throws IOException {
    Prerequisites.program("sqlite3");
    Path script =
        cli.write(
            "../drive.exp",
            """
            set timeout 60
            spawn -noecho sqlite3
            expect_after timeout {exit 99}
            expect "sqlite> " {send "select 6 * 7;\\r"}
            expect "sqlite> " {send ".exit 4\\r"}
            expect eof
            exit [lindex [wait] 3]
            """);
    String[] args = {
      "with",
      "--shim",
      "sqlite3",
      "--tapes",
      temporary + "/tapes",
      Prerequisites.program("expect").toString(),
      script.toString()
    };

    Result recorded = cli.run(args).expectExit(4);

    assertThat(recorded.out()).contains("42\r\n");
    assertThat(elsewhere().run(args).expectExit(4).out()).isEqualTo(recorded.out());
  }

  private Result with(String mode, String script) {
    return cli.run("with", "--shim", "expr", "--scope", "s", "--record", mode, "sh", "-c", script);
  }

  @Test
  void aMissSaysThatCiTurnedRecordingOff() {
    Result miss = cli.withEnv("CI", "true").run("with", "--shim", "git", "--", "git", "--version");
    assertThat(miss.expectExit(13).err())
        .contains(
            "Recording is disabled, since CI is set. If the call is intended, record the whole scope with --record overwrite.");
  }

  @Test
  void aSwallowedMissOrDamagedTapeFailsTheRun() throws IOException {
    with("new", "expr 1 + 1").expectExit(0);

    Result missed = with("disabled", "expr 1 + 1; expr 1 + 1 2>/dev/null; echo on").expectExit(13);
    assertThat(missed.out()).isEqualTo("2\non\n");
    assertThat(missed.err()).contains("E_TAPE_MISS", "one call too many");

    Files.writeString(cli.tapes().get(0), "{ broken");
    assertThat(with("new", "expr 1 + 1 2>/dev/null; true").expectExit(14).err())
        .contains("E_TAPE_INVALID");
  }

  @Test
  void overwritingReplacesTheScopeOnlyWhenTheRunCompletes() {
    with("new", "expr 1 + 1").expectExit(0);
    List<Path> old = cli.tapes();

    assertThat(with("overwrite", "expr 2 + 2; kill -KILL $$").expectExit(137).err())
        .contains("no tape was written");
    assertThat(cli.tapes()).isEqualTo(old);

    with("overwrite", "expr 2 + 2; exit 1").expectExit(1);
    assertThat(cli.tapes()).isEqualTo(old);

    with("overwrite", "expr 2 + 2").expectExit(0);
    assertThat(cli.tapes()).hasSize(1).isNotEqualTo(old);
  }

  @Test
  void aSignalReachesTheCommandAndNothingIsSaved() throws Exception {
    Process run =
        cli.process(
                "with",
                "--shim",
                "expr",
                "sh",
                "-c",
                "trap 'echo tidied; exit 0' TERM; expr 1 + 1; while :; do sleep 0.05; done")
            .start();
    assertThat(run.inputReader().readLine()).isEqualTo("2");

    run.toHandle().destroy();

    assertThat(run.inputReader().readLine()).isEqualTo("tidied");
    assertThat(run.waitFor()).isZero();
    assertThat(cli.tapes()).isEmpty();
    assertThat(tmp).isEmptyDirectory();
  }

  /** That is how it is after {@code su}, where the terminal still belongs to the first user. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void aCallGetsATerminalThatItsUserMayNotOpen() {
    Prerequisites.program("setpriv");
    // Root passes over file modes unless it gives those rights up.
    String script =
        """
        rights=-dac_override,-dac_read_search
        stty rows 11 cols 47
        chmod 0 "$(tty)"
        [ ! -r "$(tty)" ] || set -- setpriv --bounding-set=$rights --inh-caps=$rights "$@"
        exec "$@"
        """;
    Launch with = cli.launch("with", "--shim", "stty", "/bin/sh", "-c", "stty size");
    var args = new ArrayList<>(List.of("-c", script, "sh", with.program()));
    args.addAll(with.args());
    try (Replay driver = Replay.builder().build();
        Session run = driver.spawn(with.withCommand("/bin/sh", args))) {
      assertThat(run.expectEof().text()).startsWith("11 47\n");
      assertThat(run.awaitExit().code()).isZero();
    }
  }

  @Test
  void ctrlCAtATerminalEndsTheRunAndNothingIsSaved() {
    try (Replay driver = Replay.builder().build();
        Session run =
            driver.spawn(
                cli.launch(
                    "with",
                    "--shim",
                    "sh",
                    "/bin/sh",
                    "-c",
                    "sh -c 'echo ready; exec sleep 600' </dev/null"))) {
      run.expect("ready");
      run.send("\u0003");
      assertThat(run.expectEof().text()).contains("no tape was written");
    }
    assertThat(cli.tapes()).isEmpty();
    assertThat(tmp).isEmptyDirectory();
  }

  @Test
  void aCallThatOutlivesTheCommandIsWaitedForAndSaved() throws Exception {
    String script = "mkfifo gate; (until [ -e ended ]; do sleep 0.01; done; cat gate) & : >ended";
    Process run = cli.process("with", "--shim", "cat", "sh", "-c", script).start();
    assertThat(run.errorReader().lines().filter(line -> line.contains("waiting for cat")).findAny())
        .isPresent();

    cli.write("gate", "late\n");

    assertThat(run.inputReader().readLine()).isEqualTo("late");
    assertThat(run.waitFor()).isZero();
    assertThat(cli.tapes())
        .singleElement()
        .satisfies(tape -> assertThat(tape).content().contains("late"));
  }

  @Test
  void ctrlCEndsTheWaitForACallAndNothingIsSaved() {
    try (Replay driver = Replay.builder().build();
        Session run =
            driver.spawn(
                cli.launch("with", "--shim", "sleep", "sh", "-c", "sleep 0; sleep 600 &"))) {
      run.expect("waiting for sleep");
      run.send("\u0003");
      assertThat(run.expectEof().text()).contains("no tape was written");
      assertThat(run.awaitExit().code()).isEqualTo(130);
    }
    assertThat(cli.tapes()).isEmpty();
  }

  @Test
  void whenCcontrolIsKilledItsStandInsFailAndThenGo() {
    cli.write(
        "run.sh",
        "sh -c 'echo $$ >live; exec sleep 600'; echo running $?; sh -c 'echo real'; echo later $?");
    Result result =
        cli.sh(
            """
            ccontrol with --silent --shim sh /bin/sh run.sh >out 2>err &
            until [ -s live ]; do sleep 0.05; done; kill -KILL $!
            while [ "$(ls $TMPDIR)" ]; do sleep 0.05; done
            kill $(cat live); cat out err
            """);
    assertThat(result.out())
        .startsWith("running 10\nlater 10\nE_IO: sh is shimmed by a ccontrol run that has ended");
  }

  @Test
  void theCommandGetsTheUsersEnvironmentAndStdin() {
    Result result =
        cli.withEnv("JAVA_TOOL_OPTIONS", "-Dmine")
            .withStdin("a\nb\n")
            .run(
                "with",
                "--shim",
                "printenv",
                "sh",
                "-c",
                "while read -r l; do echo $l ${LC_ALL-unset} $(printenv JAVA_TOOL_OPTIONS); done; env | grep -c CCONTROL");
    assertThat(result.out()).isEqualTo("a unset -Dmine\nb unset -Dmine\n0\n");
  }

  @Test
  void aCommandThatCannotStartExitsAsInAShell() {
    cli.write("plain.sh", "true");
    assertThat(cli.run("with", "--shim", "git", "no-such-command").expectExit(127).err())
        .contains("not found on PATH");
    assertThat(cli.run("with", "--shim", "git", "./plain.sh").expectExit(126).err())
        .contains("chmod +x");
    assertThat(tmp).isEmptyDirectory();
  }

  @Test
  void aFailedRunReplacesNoTapeUnlessItIsToldTo() {
    String with = "ccontrol with --scope s --shim cat --ignore-files note %s -- sh -c 'cat note'";
    cli.write("note", "good\n");
    cli.sh(with.formatted("")).expectExit(0);
    assertThat(cli.sh("rm note; " + with.formatted("--record overwrite")).expectExit(1).err())
        .contains("--save-on-failure");
    assertThat(cli.sh(with.formatted("--record disabled")).expectExit(0).out()).isEqualTo("good\n");
    cli.sh(with.formatted("--record overwrite --save-on-failure")).expectExit(1);
    cli.sh(with.formatted("--record disabled")).expectExit(1);
  }

  @Test
  void orderIsDemandedBetweenPipelinesAndNotWithinAParallelMake() {
    Prerequisites.program("make");
    cli.write(
        "Makefile",
        "all: a b\na:\n\t@until [ -e go ]; do sleep 0.05; done; expr 1 + 1\nb:\n\t@expr 2 + 2; touch go\n");
    String with = "ccontrol with --silent --scope s --shim expr --shim sort %s -- sh -c '%s'";
    cli.sh(with.formatted("", "make -j2; expr 3 + 3 | sort; expr 4 + 4 | sort -r")).expectExit(0);
    assertThat(
            cli.sh(with.formatted("--record disabled", "make -j1; expr 3 + 3 | sort"))
                .expectExit(0)
                .out())
        .isEqualTo("2\n4\n6\n");
    assertThat(
            cli.sh(with.formatted("--record disabled", "make; expr 4 + 4 | sort -r"))
                .expectExit(13)
                .err())
        .contains("comes too early");
  }

  @Test
  void aRenamedTestsMissPrintsTheCommandsThatRecordItAndMoveItsTapes() {
    Prerequisites.program("pytest-3");
    String test = "import subprocess\ndef test_%s(): subprocess.check_call(['expr', '1'])\n";
    String with = "ccontrol with --shim expr --scope unit --record %s -- pytest-3 -q";
    cli.write("test_a.py", test.formatted("old"));
    cli.sh(with.formatted("new")).expectExit(0);
    cli.write("test_a.py", test.formatted("new"));
    String move =
        "ccontrol tapes move --tapes tapes unit/test_a.py/test_old unit/test_a.py/test_new";

    assertThat(cli.sh(with.formatted("disabled")).expectExit(13).err())
        .contains(move + "\n")
        .endsWith("\n  " + with.formatted("overwrite") + " test_a.py::test_new\n");

    cli.sh(move + " && " + with.formatted("disabled")).expectExit(0);
  }

  @Test
  void aReplayRemovesNoCredentialThatWasThereBeforeTheRun() {
    String with = "ccontrol with --shim rm --record %s -- sh -c 'rm app.env'";
    cli.write("app.env", "DB_PASSWORD=Xq7-vault-Lm29pw\n");
    cli.sh(with.formatted("new")).expectExit(0);
    Path mine = cli.write("app.env", "DB_PASSWORD=An0ther-0ne-Zk4\n");
    assertThat(cli.sh(with.formatted("disabled")).expectExit(13).err())
        .contains("app.env holds a credential");
    assertThat(mine).exists();
  }
}
