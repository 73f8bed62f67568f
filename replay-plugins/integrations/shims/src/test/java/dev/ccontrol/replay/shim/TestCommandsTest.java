package dev.ccontrol.replay.shim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.shim.ShimFixture.Outcome;
import dev.ccontrol.replay.stub.LoggedCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code ccontrol stub} and {@code ccontrol calls}, reached as the launcher reaches them. */
class TestCommandsTest {
  private static final String CCONTROL = "ccontrol() { \"${PATH%%/bin:*}/commands\" \"$@\"; }\n";

  private ShimFixture fixture;

  @BeforeEach
  void installTheTool(@TempDir Path temporary) throws IOException {
    fixture = new ShimFixture(temporary, "tool", "other").program("tool", "echo real \"$@\"");
  }

  private Outcome run(String script) throws Exception {
    return fixture.run(CCONTROL + script);
  }

  @Test
  void aRetryLoopMeetsTwoFailuresAndThenTheTape() throws Exception {
    String script =
        """
        ccontrol stub --exit 7 --stderr=$'refused\\n' --times 2 tool get '*'
        until tool get pods -o wide; do echo "retry after $?"; done
        ccontrol calls tool | wc -l | tr -d ' '
        """;

    assertThat(fixture.recordAndReplay(CCONTROL + script))
        .isEqualTo(
            new Outcome(
                0,
                "retry after 7\nretry after 7\nreal get pods -o wide\n3\n",
                "refused\nrefused\n"));
    assertThat(fixture.tapeText()).doesNotContain("refused");
  }

  @Test
  void aTimeoutEndsAStubThatHangs() throws Exception {
    String script =
        """
        ccontrol stub --stdout $'connecting\\n' --hang -- tool fetch
        mkfifo out; timeout 600 tool fetch >out & exec 3<out
        read -r line <&3; echo "$line"
        kill -ALRM $!; wait $!; echo $?
        ccontrol calls --json | grep -o '"exit".*'
        """;

    assertThat(run(script).out())
        .isEqualTo("connecting\n124\n\"exit\":143,\"signal\":\"TERM\",\"source\":\"stub\"}\n");
  }

  @Test
  void aStubCanBeMissingCrashOrAnswerLate() throws Exception {
    Outcome outcome =
        run(
            """
            ccontrol stub --not-installed tool; tool; echo $?
            ccontrol stub --signal sigsegv tool; tool; echo $?
            ccontrol stub --delay 0.02s --stdout $'\\xff' --stdout --hang tool; tool | od -An -c | tr -d ' '
            """);

    assertThat(outcome.out()).isEqualTo("127\n139\n377--hang\n");
  }

  @Test
  void aStubsFileIsWrittenWhenItIsCalled() throws Exception {
    String script = "ccontrol stub --file out/a=b=c tool; mkdir -p in; cd in; ls; tool; cat out/a";

    assertThat(run(script)).isEqualTo(new Outcome(0, "b=c", ""));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aStubLeavesStdinUnlessToldAndTheLogShowsIt() throws Exception {
    String script =
        """
        ccontrol stub tool leave; ccontrol stub --read-stdin tool take
        tool leave <<<document
        echo piped >file; { tool leave; cat; } <file
        echo taken | { tool take; cat; }
        ccontrol calls --json | grep -o '"input":.*"exit"'
        """;

    assertThat(run(script).out().lines())
        .containsExactly(
            "piped",
            "\"input\":\"document\\n\",\"exit\"",
            "\"input\":\"piped\\n\",\"exit\"",
            "\"input\":\"taken\\n\",\"exit\"");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theLogSaysWhenAStubEndedBeforeItsInput() throws Exception {
    String script =
        """
        ccontrol stub tool leave; ccontrol stub --read-stdin tool take
        mkfifo open; exec 3<>open
        tool leave <&3
        printf 'one\\ntoken=ghp_half' >&3; tool leave <&3
        true | tool take
        ccontrol calls --json | grep -o '"input":.*"exit"'
        """;

    assertThat(run(script).out().lines())
        .containsExactly(
            "\"input\":\"\",\"inputTruncated\":true,\"exit\"",
            "\"input\":\"one\\n\",\"inputTruncated\":true,\"exit\"",
            "\"input\":\"\",\"exit\"");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theLogHasOnlyTheInputThatAProgramRead() throws Exception {
    fixture.program("tool", "read -r line");
    String script = "printf 'a\\nb\\n' | tool; ccontrol calls tool --json | grep -o '\"input[^,]*'";

    assertThat(fixture.recordAndReplay(CCONTROL + script).out()).isEqualTo("\"input\":\"a\\n\"\n");
  }

  @Test
  void stubsAndTheLogBelongToTheCallersScope() throws Exception {
    String script =
        """
        CCONTROL_SCOPE=one ccontrol stub --stdout $'stubbed\\n' tool '*'
        CCONTROL_SCOPE=two tool b
        CCONTROL_SCOPE=one tool a --token s3cr3t-7f6e5d
        CCONTROL_SCOPE=one ccontrol calls
        CCONTROL_SCOPE=one ccontrol calls tool b '*'
        ccontrol calls
        """;

    List<LoggedCall> log =
        fixture.use(
            (replay, shims) -> {
              assertThat(fixture.complete(shims.apply(fixture.bash(CCONTROL + script))))
                  .isEqualTo(new Outcome(0, "real b\nstubbed\ntool a --token ***\n", ""));
              return shims.calls();
            });

    assertThat(log).extracting(call -> call.args().get(0)).containsExactly("b", "a");
  }

  @Test
  void aProgramsArgumentMayLookLikeOneOfOurOptions() throws Exception {
    Outcome outcome =
        run(
            """
            ccontrol stub -- tool --exit; ccontrol stub --debug --exit 3 tool '*' --json
            tool --exit; tool ls --json; echo $?
            ccontrol calls tool '*' --json
            ccontrol calls -- tool --exit --json
            ccontrol calls tool --exit --json; echo $?
            """);

    assertThat(outcome.out()).isEqualTo("3\ntool ls --json\n12\n");
    assertThat(outcome.err()).contains("put --json before the program's name");
  }

  @Test
  void eachMistakeIsNamedAndAddsNoStub() throws Exception {
    Outcome outcome =
        run(
            """
            for words in 'stub git' 'calls git' 'stub' 'stub --exit' 'stub --exit x tool' 'stub --exit 256 tool' \\
              'stub --times 0 tool' 'stub --delay 1.5 tool' 'stub --hang --exit 1 tool' 'stub --hang=no tool' \\
              'stub --signal NOPE tool' 'calls --all' 'stub tool --exit=1' 'stub --file out/=a tool' \\
              $'stub --file \\xff=a tool' 'stub TOKEN=s3cr3t tool'; do
              ccontrol $words; printf '%s ' $?
            done
            tool
            """);

    assertThat(outcome.out()).isEqualTo("12 ".repeat(16) + "real\n");
    assertThat(outcome.err().replace("E_CLI_INVALID_ARG: ", "").replaceAll(" See `.*", ""))
        .isEqualTo(
            """
            "git" is not shimmed, so its calls do not reach ccontrol. This run shims other, tool. Add --shim git to `ccontrol with`.
            "git" is not shimmed, so its calls do not reach ccontrol. This run shims other, tool. Add --shim git to `ccontrol with`.
            name the program to stub, and its arguments.
            --exit needs a value.
            --exit takes a whole number, not "x".
            256 is not an exit code; use 0 to 255, or 128 plus the number of the signal
            a stub cannot answer 0 times; give 1 or more
            --delay takes milliseconds, or a time such as 250ms, 1.5s or 2m, not "1.5".
            a stub ends in one way, so give only one of --exit and --hang.
            --hang takes no value.
            --signal takes a signal's name, such as SEGV, not "NOPE".
            unknown option "--all".
            put --exit before the program's name. If it is the program's own argument, put -- there.
            --file takes the path of a file, not "out/".
            --file takes a path in UTF-8, not "�".
            the first word is not the name of a shimmed program. Give the program and each argument as separate words, with no variables before them.
            """);
  }
}
