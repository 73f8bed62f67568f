package dev.ccontrol.replay.shim;

import static dev.ccontrol.replay.stub.CommandPattern.any;
import static dev.ccontrol.replay.stub.CommandPattern.command;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.shim.ShimFixture.Outcome;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The shim script under each shell that a system may have as {@code sh}. */
@ParameterizedClass
@ValueSource(strings = {"dash", "bash", "busybox"})
@EnabledOnOs(OS.LINUX)
class ShellsTest {
  @Parameter String shell = "";

  private ShimFixture fixture;

  @BeforeEach
  void installTheShell(@TempDir Path temporary) throws Exception {
    fixture = new ShimFixture(temporary, "tool");
    Files.copy(Prerequisites.program(shell), fixture.path("sh"));
  }

  private Outcome run(Consumer<Replay> stubs, String script) throws Exception {
    return fixture.use(
        (replay, shims) -> {
          stubs.accept(replay);
          useTheShell(shims);
          return fixture.complete(shims.apply(fixture.bash(script)));
        });
  }

  private void useTheShell(Shims shims) throws IOException {
    Path shim = Path.of(shims.environment().get("PATH").split(":", -1)[0], "tool");
    Files.writeString(shim, Files.readString(shim).replaceFirst(".*", "#!" + fixture.path("sh")));
  }

  @Test
  void afterTheRunEveryCallSaysSoWhetherItFindsASlotOrNot() throws Exception {
    String script = "echo up; read -r gate; for i in {1..6}; do tool; echo $?; done 2>&1";
    String failure =
        "E_IO: tool is shimmed by a ccontrol run that has ended or is out of reach, so this call has no answer.\n10\n";

    fixture.use(
        (replay, shims) -> {
          useTheShell(shims);
          Process job = shims.apply(fixture.bash(script)).start();
          assertThat(job.inputReader().readLine()).isEqualTo("up");
          shims.abort();
          job.getOutputStream().close();

          assertThat(job.waitFor(30, TimeUnit.SECONDS)).isTrue();
          assertThat(job.inputReader().lines()).isEqualTo(failure.repeat(6).lines().toList());
          return null;
        });
  }

  @Test
  void everyByteArrivesWhetherPrintedOrRelayed() throws Exception {
    byte[] data = new byte[200_000];
    new Random(1).nextBytes(data);
    Bytes all = Bytes.utf8("-n %s '$(false)' \\c\0" + "1é\n\n").concat(Bytes.of(data));
    Files.write(fixture.path("work/data"), all.toArray());

    Outcome outcome =
        run(
            replay -> {
              for (int size : new int[] {1, 9000, 200_000}) {
                replay
                    .stub(command("tool", size))
                    .stdout(all.slice(0, size))
                    .stderr(all.slice(0, size));
              }
            },
            """
            for locale in C C.UTF-8; do for size in 1 9000 200000; do
              LC_ALL=$locale tool $size >out 2>err || exit
              head -c $size data | cmp - out && cmp out err || exit
            done; done
            """);

    assertThat(outcome).isEqualTo(new Outcome(0, "", ""));
  }

  @Test
  void anImmediateAnswerStartsNoProcess() throws Exception {
    // Field 11 of stat counts the page faults of the children that a process has waited for,
    // and can be read until the process itself is waited for.
    String script =
        Prerequisites.program("python3")
            + """
             - <<END
            import os, subprocess
            for arg in "small", "large":
                call = subprocess.Popen(["tool", arg], stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
                os.waitid(os.P_PID, call.pid, os.WEXITED | os.WNOWAIT)
                print(open(f"/proc/{call.pid}/stat").read().split()[10] != "0", call.wait())
            END
            """;

    Outcome outcome =
        run(
            replay -> {
              replay.stub(command("tool", "small")).stdout("x".repeat(60_000)).exit(3);
              replay.stub(command("tool", "large")).stdout("x".repeat(70_000));
            },
            script);

    assertThat(outcome).isEqualTo(new Outcome(0, "False 3\nTrue 0\n", ""));
  }

  @Test
  void aRealProgramGetsItsInputAndItsSignal() throws Exception {
    fixture.program(
        "tool",
        "trap 'echo bye >&4; exit 7' TERM; exec 4>&2 2>&-; cat; while :; do sleep 0.05; done");
    String script =
        """
        mkfifo out; echo hello | tool >out & exec 3<out
        read -r line <&3; echo $line; kill $!; wait $!
        """;

    assertThat(run(replay -> {}, script)).isEqualTo(new Outcome(7, "hello\n", "bye\n"));
  }

  @Test
  void theCallersDescriptorsAndIgnoredSignalsStayAsTheyAre() throws Exception {
    String script =
        """
        mkfifo out; trap '' PIPE; tool >out 3>three 4>four 9>nine & exec 5<out
        read -r line <&5
        for fd in 3 4 9; do basename "$(readlink /proc/$!/fd/$fd)"; done
        echo $((0x$(sed -n 's/^SigIgn:\\t//p' /proc/$!/status) >> 12 & 1))
        kill $!; wait $!
        """;

    assertThat(run(replay -> replay.stub(command("tool")).stdout("up\n").hang(), script).out())
        .isEqualTo("three\nfour\nnine\n1\n");
  }

  @Test
  void closedFullAndCrowdedStreamsAreHandled() throws Exception {
    String script =
        """
        tool <&- 2>&-; echo $?
        tool 3<&0 4<&0 5<&0 6<&0 7<&0 8<&0 9<&0 2>/dev/null; echo $?
        tool >/dev/full; echo $?
        tool >&-; echo $?
        mkfifo gone; exec 3<>gone 4>gone 3<&-
        tool >&4; echo $?
        trap '' PIPE; tool >&4; echo $?
        """;
    String unwritable = "E_IO: cannot write the output of tool: its stdout is closed or full.\n";

    assertThat(run(replay -> replay.stub(command("tool")).stdout("a").stderr("b").exit(3), script))
        .isEqualTo(new Outcome(0, "a3\na3\n10\n10\n141\n3\n", unwritable + unwritable + "b"));
  }

  @Test
  void callersThatAreKilledAtAnyPointDoNotDisturbOthers() throws Exception {
    String script =
        """
        for lane in {1..12}; do
          for i in {1..8}; do
            tool killed >/dev/null & for ((spin = 0; spin < i * lane * 10; spin++)); do :; done
            kill -KILL $!
            [ "$(tool $lane)" = "answer $lane" ] || echo wrong
          done 2>/dev/null &
        done; wait
        """;

    Outcome outcome =
        run(
            replay -> {
              replay.stub(command("tool", any())).stdout("for a killed caller");
              for (int lane = 1; lane <= 12; lane++) {
                replay.stub(command("tool", lane)).stdout("answer " + lane);
              }
            },
            script);

    assertThat(outcome).isEqualTo(new Outcome(0, "", ""));
  }
}
