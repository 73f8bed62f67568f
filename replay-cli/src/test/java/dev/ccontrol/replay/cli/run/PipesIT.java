package dev.ccontrol.replay.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.text.Bytes;
import java.io.BufferedReader;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Recording and replaying where stdin and stdout are not terminals. */
class PipesIT {
  private Ccontrol cli;

  @BeforeEach
  void setUp(@TempDir Path temporary) {
    cli = Ccontrol.in(temporary);
  }

  @Test
  void gitLogReplaysWithoutGit() {
    Prerequisites.program("git");
    String real =
        cli.sh(
                "git init -q && git -c user.name=Test -c user.email=test@example.com commit -q --allow-empty -m 'Première' && git log")
            .expectExit(0)
            .out();
    assertThat(cli.run("rec", "git", "log").expectExit(0).out())
        .isEqualTo(real)
        .contains("Première");

    Result replay = cli.withoutPrograms().run("play", "git", "log").expectExit(0);
    assertThat(replay.out()).isEqualTo(real);
    assertThat(replay.err()).isEmpty();
  }

  @Test
  void stdoutAndStderrStayApartWithEveryByteAndTheExitCode() {
    byte[] everyByte = new byte[256];
    for (int value = 0; value < everyByte.length; value++) {
      everyByte[value] = (byte) value;
    }
    Ccontrol fed = cli.withStdin(everyByte);
    String script = "cat; echo oops >&2; exit 7";
    var expected = new Result(7, Bytes.of(everyByte), "oops\n");
    assertThat(fed.run("rec", "--silent", "sh", "-c", script)).isEqualTo(expected);
    assertThat(fed.withoutPrograms().run("play", "--silent", "sh", "-c", script))
        .isEqualTo(expected);
  }

  @Test
  void aParentCanTellDeathBySignalFromTheSameExitCode() {
    Prerequisites.program("python3");
    cli.write(
        "parent.py",
        """
        import subprocess
        for command in 'rec', 'play':
            for script in 'kill -TERM $$', 'exit 143':
                print(subprocess.call(['ccontrol', command, '--silent', 'sh', '-c', script]))
        """);
    assertThat(cli.sh("python3 parent.py").out()).isEqualTo("-15\n143\n-15\n143\n");
  }

  @Test
  void aReaderThatLeavesEndsTheReplayQuietly() {
    cli.run("rec", "seq", "1", "50000").expectExit(0);
    Result result = cli.sh("ccontrol play seq 1 50000 | head -1; echo ${PIPESTATUS[0]}");
    assertThat(result.out()).isEqualTo("1\n141\n");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void aProgramThatNeverReadsDoesNotWaitForAnOpenStdin() throws Exception {
    for (String command : List.of("rec", "play")) {
      Process process = cli.process(command, "--silent", "echo", "done").start();
      try {
        assertThat(process.waitFor(60, TimeUnit.SECONDS)).isTrue();
        assertThat(process.getInputStream()).hasContent("done\n");
        assertThat(process.exitValue()).isZero();
      } finally {
        process.destroyForcibly();
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"INT", "TERM", "HUP"})
  void aSignalDuringRecordingReachesTheProgramAndSavesTheTape(Signal signal) throws Exception {
    ProcessBuilder builder =
        cli.process("rec", "--silent", "sh", "-c", "echo started; exec sleep 600");
    // A build that runs in the background or under nohup would pass these on as ignored.
    builder
        .command()
        .addAll(0, List.of(Prerequisites.program("env").toString(), "--default-signal"));
    Process process = builder.start();
    try {
      assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("started");
      cli.sh("kill -" + signal + " " + process.pid()).expectExit(0);
      assertThat(process.waitFor()).isEqualTo(128 + signal.number());
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    assertThat(cli.tapes())
        .singleElement()
        .satisfies(tape -> assertThat(tape).content().contains("\"started\\n\""));
  }

  @Test
  void aProgramTakesItsTimeOverASignalAndTheReplayAnswersItToo() throws Exception {
    String script = "trap 'sleep 3; echo cleaned; exit 0' TERM; echo up; sleep 600 & wait";
    for (String command : List.of("rec", "play", "play", "play")) {
      Process process =
          cli.process(command, "--silent", "sh", "-c", script)
              .redirectInput(new File("/dev/null"))
              .start();
      try (BufferedReader out = process.inputReader(UTF_8)) {
        assertThat(out.readLine()).isEqualTo("up");
        process.toHandle().destroy();
        assertThat(out.lines()).containsExactly("cleaned");
        assertThat(process.waitFor()).isZero();
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    }
  }

  @Test
  void aSignalEndsARunWhoseOutputNobodyTakes() throws Exception {
    cli.run("rec", "--tapes", "whole", "seq", "300000").expectExit(0);
    for (String command : List.of("rec --tapes tapes", "play --tapes whole")) {
      Process process = cli.process((command + " seq 300000").split(" ")).start();
      try {
        assertThat(process.getInputStream().read()).isEqualTo('1');
        process.toHandle().destroy();
        assertThat(process.waitFor()).isEqualTo(143);
      } finally {
        process.destroyForcibly();
      }
    }
    assertThat(cli.tapes()).hasSize(1);
  }

  @Test
  void whatAProgramLeavesInTheBackgroundLivesOn() {
    Result result =
        cli.sh(
            """
   mkfifo go done
   ccontrol rec sh -c '(read x <go; echo alive >done) & echo early'
   timeout 20 sh -c 'echo >go; cat done'
   """);
    assertThat(result.out()).isEqualTo("early\nalive\n");
    assertThat(result.err()).contains("sh left a process running that can write to its output");
  }

  @Test
  void aRecordingTakesNoMoreOfASharedStdinThanItsProgramReads() {
    Result result =
        cli.sh(
            """
   loop() { while read a; do ccontrol rec --silent sh -c "read b; echo $a \\$b"; done; }
   seq 4 | loop
   seq 5 8 >lines; loop <lines
            mkfifo named; seq 4 >named & loop <named
   """);
    assertThat(result.out()).isEqualTo("1 2\n3 4\n5 6\n7 8\n1 2\n3 4\n");
  }

  @Test
  void aProgramThatCannotStartExitsAsInAShell() {
    assertThat(cli.run("rec", "no-such-program").expectExit(127).err())
        .startsWith("E_IO: ")
        .contains("no-such-program");
    cli.write("plain.sh", "echo never\n");
    assertThat(cli.run("rec", "./plain.sh").expectExit(126).err())
        .startsWith("E_IO: ")
        .contains("plain.sh");
    assertThat(cli.tapes()).isEmpty();
  }

  @Test
  void everythingAfterTheProgramBelongsToIt() {
    cli.write("file", "--tapes elsewhere");
    Result result =
        cli.run(
            "rec",
            "--summary",
            "printf",
            "[%s]",
            "--help",
            "--",
            "@file",
            "--debug",
            "",
            "-x",
            "${HOME}",
            "\"q\"");
    assertThat(result.expectExit(0).out())
        .isEqualTo("[--help][--][@file][--debug][][-x][${HOME}][\"q\"]");
  }

  @Test
  void envAndCwdReachTheProgramAndAreMatched() {
    cli.write("sub/marker", "");
    String script = "echo $COLOUR *";
    assertThat(
            cli.run("rec", "--env", "COLOUR=a=b", "--cwd", "sub", "--", "sh", "-c", script).out())
        .isEqualTo("a=b marker\n");
    Result miss = cli.run("play", "--env", "COLOUR=red", "--cwd", "sub", "sh", "-c", script);
    assertThat(miss.expectError(ErrorCode.E_TAPE_MISS).err()).contains("COLOUR");
  }

  @Test
  void aTerminalsTapeIsAMissOnPipesUnlessAPersonReadsIt() {
    cli.run("rec", "--pty", "echo", "one").expectExit(0);
    Result piped = cli.run("play", "echo", "one");
    piped.expectError(ErrorCode.E_TAPE_MISS);
    assertThat(piped.err()).contains("--pty");
    assertThat(piped.out()).isEmpty();
    assertThat(
            cli.run(
                    "rec",
                    "--pty",
                    "--tapes",
                    "outer",
                    "sh",
                    "-c",
                    "ccontrol play echo one </dev/null")
                .expectExit(0)
                .out())
        .contains("one\r");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--pty", "--pipes"})
  void inputThatWaitsOnStdinChoosesBetweenTapesThatBeginAlike(String kind) {
    cli.write(
        "db",
        "while printf '> '; read -r c; do case $c in count) wc -l <rows;; list) cat rows;; quit) exit;; esac; done");
    Result result =
        cli.sh(
            """
        run() { printf "$2" | ccontrol $1 --silent %s sh db; }
        : >rows; run rec 'count\\nquit\\n' >empty
        echo alice >rows; run rec 'count\\nlist\\nquit\\n' >full
        run play 'count\\nquit\\n' | cmp - empty && run play 'count\\nlist\\nquit\\n' | cmp - full
        """
                .formatted(kind));
    result.expectExit(0);
  }

  @Test
  void aStdinOfAFifthOfTheHeapIsRecordedAndALargerOneIsRefused() {
    Result result =
        cli.withEnv("CCONTROL_JAVA_OPTS", "-Xmx128m")
            .sh(
                """
        head -c 25000000 /dev/zero | ccontrol rec --silent wc -c
        head -c 25000000 /dev/zero | ccontrol play --silent wc -c
        head -c 150000000 /dev/zero | ccontrol rec --silent wc -c
        """);
    assertThat(result.out()).isEqualTo("25000000\n25000000\n150000000\n");
    assertThat(result.expectError(ErrorCode.E_IO).err()).contains("over the limit");
    assertThat(cli.tapes()).hasSize(1);
  }

  @Test
  void callsThatOnlyTogetherWouldFillTheHeapAreRefused() {
    Result result =
        cli.withEnv("CCONTROL_JAVA_OPTS", "-Xmx64m")
            .run(
                "with",
                "--shim",
                "wc",
                "sh",
                "-c",
                "for i in 1 2 3 4 5 6; do head -c 12000000 /dev/zero | wc -c; done");
    assertThat(result.err()).contains("together are over the limit").doesNotContain("memory");
    assertThat(cli.tapes()).isEmpty();
  }
}
