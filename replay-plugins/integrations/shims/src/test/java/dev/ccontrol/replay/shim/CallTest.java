package dev.ccontrol.replay.shim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.shim.ShimFixture.Outcome;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallTest {
  @TempDir Path temporary;

  private ShimFixture tool(String script) throws IOException {
    return new ShimFixture(temporary, "tool").program("tool", script);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void argumentsVariablesAndFolderArriveIntactAndAreNeverEvaluated(boolean portable)
      throws Exception {
    Outcome outcome =
        tool("printf '[%s]' \"$@\" \"$NOTE\" \"${PWD##*/}\"")
            .portable(portable)
            .recordAndReplay(
                """
                mkdir -p 'a b' && cd 'a b'
                NOTE=$'x\\n$(touch no) é' tool 'a b' '' "it's" '"' $'l1\\nl2\\n' 'ünï 日本' '$(touch no)' '*' -n '\\c%s'
                ls
                """);
    assertThat(outcome)
        .isEqualTo(
            new Outcome(
                0,
                "[a b][][it's][\"][l1\nl2\n][ünï 日本][$(touch no)][*][-n][\\c%s][x\n$(touch no) é][a b]",
                ""));
  }

  @Test
  void variablesArriveWhereEnvCannotSeparateThemWithNul() throws Exception {
    ShimFixture fixture =
        tool("printf '[%s]' \"$NOTE\" \"${EMPTY-unset}\" \"${FAKE-unset}\"").portable(true);
    Outcome outcome =
        fixture.recordAndReplay(
            """
            echo cc_env=false >>"${PATH%%/bin:*}/orders.sh"
            NOTE=$'a\\nFAKE=b \\\\n é\\n' EMPTY= tool
            """);
    assertThat(outcome).isEqualTo(new Outcome(0, "[a\nFAKE=b \\n é\n][][unset]", ""));
  }

  @Test
  void aReplayStartsNoProgramAndNeedsNothingOnThePath() throws Exception {
    ShimFixture fixture = tool("echo ran >>ran; echo out; echo err >&2; exit 3");
    assertThat(fixture.run("tool")).isEqualTo(new Outcome(3, "out\n", "err\n"));
    assertThat(fixture.replaying().run("PATH=${PATH%%:*}; tool"))
        .isEqualTo(new Outcome(3, "out\n", "err\n"));
    assertThat(fixture.path("work/ran")).hasContent("ran");
  }

  @Test
  void theShimsOwnToolsCanBeShimmed() throws Exception {
    assertThat(
            new ShimFixture(temporary, "cat", "mkfifo", "dd", "env")
                .recordAndReplay("echo hi | cat"))
        .isEqualTo(new Outcome(0, "hi\n", ""));
  }

  @Test
  void identicalCallsReplayInOrderAndOneTooManyIsAMiss() throws Exception {
    ShimFixture fixture = tool("echo x >>count; grep -c x count");
    assertThat(fixture.recordAndReplay("tool; tool").out()).isEqualTo("1\n2\n");
    Outcome third =
        fixture.use(
            (replay, shims) -> {
              Outcome outcome = fixture.complete(shims.apply(fixture.bash("tool; tool; tool")));
              assertThat(replay.failures()).hasSize(1);
              return outcome;
            });
    assertThat(third.exit()).isEqualTo(13);
    assertThat(third.out()).isEqualTo("1\n2\n");
    assertThat(third.err()).startsWith("E_TAPE_MISS: ").contains("one call too many");
  }

  @Test
  void aRecordedProgramsOwnCallsAreNotRecorded() throws Exception {
    ShimFixture fixture = tool("[ \"$1\" = inner ] && echo nested || tool inner");
    assertThat(fixture.recordAndReplay("tool outer").out()).isEqualTo("nested\n");
    assertThat(fixture.tapeText()).doesNotContain("inner");
  }

  @Test
  void onlyVariablesThatTheScriptSetAreStored() throws Exception {
    Prerequisites.program("make");
    ShimFixture fixture = tool("echo \"$MODE\"");
    Files.writeString(fixture.path("work/Makefile"), "all:\n\t@tool make\n");
    String python =
        Prerequisites.program("python3") + " -c 'import os; os.system(\"tool python\")'";
    assertThat(
            fixture.run("f() { :; }; export -f f; export MODE=fast; make -s -j2; " + python).out())
        .isEqualTo("fast\nfast\n");
    assertThat(fixture.tapeText())
        .contains("MODE")
        .doesNotContain(
            "MAKE", "MFLAGS", "LC_CTYPE", "SHLVL", "BASH_FUNC", "HOME", "ccontrol-shims");
    assertThat(fixture.replaying().run("MODE=slow tool make").err())
        .contains("E_TAPE_MISS", "MODE");
  }

  @Test
  void twoHundredCallsEightAtATimeEachGetTheirAnswer() throws Exception {
    ShimFixture fixture = tool("echo \"answer $1\"");
    String script = "seq 200 | xargs -P 8 -n 1 sh -c 'echo \"$0: $(tool $0)\"' | sort -n";
    assertThat(fixture.recordAndReplay(script).out().lines())
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, 200).mapToObj(n -> n + ": answer " + n).toList());
  }

  @Test
  void identicalParallelCallsAreToldApartByTheirInput() throws Exception {
    ShimFixture fixture =
        tool(
            "touch started.$$; until [ $(ls started.* | wc -l) = 4 ]; do sleep 0.01; done; tr a-z A-Z");
    String script = "for w in %s; do (echo $w $(echo $w | tool)) & done | sort";
    String expected = "a A\nb B\nc C\nd D\n";
    assertThat(fixture.run(script.formatted("a b c d")).out()).isEqualTo(expected);
    assertThat(fixture.replaying().run(script.formatted("d c b a")).out()).isEqualTo(expected);
  }

  @Test
  void deathBySignalIsToldFromAnExitCode() throws Exception {
    String script =
        Prerequisites.program("python3")
            + " -c 'import subprocess as s; print([s.call([\"tool\", a]) for a in (\"TERM\", \"KILL\", \"INT\", \"143\")])'";
    assertThat(tool("[ $1 = 143 ] && exit 143; kill -s $1 $$").recordAndReplay(script))
        .isEqualTo(new Outcome(0, "[-15, -9, -2, 143]\n", ""));
  }

  @Test
  void aSignalToTheShimReachesTheProgram() throws Exception {
    String script =
        """
        mkfifo out; tool >out & exec 3<out; rm out
        read -r line <&3; kill -TERM $!; cat <&3; wait $!; echo $?
        """;
    assertThat(
            tool("trap 'echo tidied; exit 7' TERM; echo ready; while :; do sleep 0.05; done 2>/dev/null")
                .recordAndReplay(script)
                .out())
        .isEqualTo("tidied\n7\n");
  }

  @Test
  void killingTheShimKillsTheProgram() throws Exception {
    String script =
        """
        mkfifo out; tool >out & read -r pid <out; kill -KILL $!
        while kill -0 $pid 2>/dev/null; do sleep 0.01; done; echo gone
        """;
    assertThat(tool("echo $$; exec sleep 600").run(script).out()).isEqualTo("gone\n");
  }

  @Test
  void abortingEndsRunningCallsAndRemovesThePrivateFolder() throws Exception {
    ShimFixture fixture = tool("echo $$; exec sleep 600");
    fixture.use(
        (replay, shims) -> {
          Path folder = Path.of(shims.environment().get("PATH").split(":", -1)[0]).getParent();
          assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
              .isEqualTo("rwx------");
          Process call = shims.apply(fixture.bash("").command("tool")).start();
          long program = Long.parseLong(call.inputReader().readLine());
          shims.abort();
          assertThat(call.waitFor()).isEqualTo(10);
          assertThat(call.errorReader().readLine())
              .startsWith("E_IO: tool is shimmed by a ccontrol run that has ended");
          assertThat(ProcessHandle.of(program)).isEmpty();
          assertThat(fixture.path("tmp")).isEmptyDirectory();
          return null;
        });
  }

  @Test
  void aMissingRealProgramExitsWith127() throws Exception {
    Outcome outcome = new ShimFixture(temporary, "tool").run("tool");
    assertThat(outcome.exit()).isEqualTo(127);
    assertThat(outcome.err()).contains("tool: command not found");
  }

  @Test
  void argumentsAndVariablesThatAreNotTextKeepTheirBytes() throws Exception {
    ShimFixture fixture = tool("printf %s \"$1$V\" | od -An -tx1");
    assertThat(fixture.recordAndReplay("V=$'\\xc3' tool $'a\\xff'"))
        .isEqualTo(new Outcome(0, " 61 ff c3\n", ""));
    assertThat(fixture.run("V=$'\\xc3' tool $'a\\xfe'").exit()).isEqualTo(13);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "..", "/usr/bin/git", "a\nb"})
  void onlyPlainNamesCanBeShimmed(String name) {
    assertThatThrownBy(() -> ShimOptions.of(List.of(name)))
        .hasMessageStartingWith("E_CLI_INVALID_ARG: cannot shim");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mkdir gone; cd gone; rmdir ../gone; sh -c 'unset PWD; exec tool' 2>/dev/null",
        "rm -r ${PATH%%/bin:*}/streams; tool"
      })
  void aCallThatCcontrolCannotServeFailsTheRunEvenIfTheScriptIgnoresIt(String call)
      throws Exception {
    ShimFixture fixture = tool("echo one");
    fixture.use(
        (replay, shims) -> {
          Outcome outcome = fixture.complete(shims.apply(fixture.bash("tool; " + call + "; true")));
          shims.close();
          assertThat(replay.failures()).map(ReplayException::code).containsOnly(ErrorCode.E_IO);
          return outcome;
        });
    assertThat(fixture.path("tapes")).doesNotExist();
  }
}
