package dev.ccontrol.replay.shim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.condition.OS.LINUX;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;

class BackgroundCallTest {
  private static final String AT_GATE = "until [ -e gate ]; do sleep 0.01; done";

  @TempDir Path temporary;

  private ShimFixture tool(String script) throws IOException {
    return new ShimFixture(temporary, "tool").program("tool", script);
  }

  /** Runs a script and finishes the shims. The first notice opens the gate. */
  private static List<String> finish(ShimFixture fixture, String script) throws Exception {
    var notices = new ArrayList<String>();
    fixture.use(
        (replay, shims) -> {
          fixture.complete(shims.apply(fixture.bash(script)));
          shims.finish(
              notice -> {
                notices.add(notice);
                try {
                  Files.writeString(fixture.path("work/gate"), "");
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
          return null;
        });
    return notices;
  }

  @Test
  void aRunningProgramIsWaitedForAndItsTapeReplays() throws Exception {
    ShimFixture fixture = tool(": >started; " + AT_GATE + "; echo uploaded; exit 4");
    assertThat(finish(fixture, "tool & until [ -e started ]; do sleep 0.01; done"))
        .startsWith("waiting for tool, which still runs");
    assertThat(fixture.replaying().run("tool; echo $?").out()).isEqualTo("uploaded\n4\n");
  }

  @Test
  @EnabledOnOs(LINUX)
  void aJobThatCallsAfterTheScriptHasEndedIsRecordedAndReplayed() throws Exception {
    ShimFixture fixture = tool("echo $1; echo ran >>ran");
    String script = "(" + AT_GATE + "; tool one; tool two) >late &";
    assertThat(finish(fixture, script).get(0)).contains("background jobs");
    Files.delete(fixture.path("work/gate"));

    finish(fixture.replaying(), script);

    assertThat(fixture.path("work/late")).hasContent("one\ntwo\n");
    assertThat(fixture.path("work/ran")).hasContent("ran\nran\n");
  }

  @Test
  @EnabledOnOs(LINUX)
  void aJobThatOutlivesTheShimsCannotReachTheRealProgram() throws Exception {
    ShimFixture fixture = tool("echo real").impatient();
    Process job =
        fixture.use((replay, shims) -> shims.apply(fixture.bash("read -r go; tool")).start());
    job.getOutputStream().close();
    assertThat(job.waitFor()).isEqualTo(10);
    assertThat(job.inputReader().readLine()).isNull();
    while (fixture.path("tmp").toFile().list().length > 0) {
      Thread.sleep(20);
    }
  }

  @Test
  @EnabledOnOs(LINUX)
  void aStdinThatOnlyThisProcessCouldCloseIsEnded() throws Exception {
    ShimFixture fixture = tool("echo ready; cat; echo done").impatient();
    for (int run = 0; run < 2; run++, fixture.replaying()) {
      Process call =
          fixture.use(
              (replay, shims) -> {
                Process started = shims.apply(fixture.bash("").command("tool")).start();
                assertThat(started.inputReader().readLine()).isEqualTo("ready");
                return started;
              });
      assertThat(call.inputReader().readLine()).isEqualTo("done");
      assertThat(call.waitFor()).isZero();
    }
  }

  @Test
  void aStdinThatAnotherProcessFeedsIsNotCutShort() throws Exception {
    ShimFixture fixture = tool(": >started; cat >got").impatient();
    finish(
        fixture, "(" + AT_GATE + "; echo all) | tool & until [ -e started ]; do sleep 0.01; done");
    assertThat(fixture.path("work/got")).hasContent("all\n");
  }

  @Test
  void aReplayOfAProgramThatWasKilledDoesNotHoldUpTheEnd() throws Exception {
    ShimFixture fixture = tool("echo up; exec sleep 600").impatient();
    String start = "rm -f out; mkfifo out; tool >out & exec 3<out; read -r line <&3; ";
    fixture.run(start + "kill -KILL $!");
    assertThat(finish(fixture.replaying(), start + "sleep 3 <&3 &"))
        .contains("the recorded or stubbed tool runs until it is stopped; stopping it");
  }

  @Test
  void closeGivesUpAtItsTimeoutAndSavesNothing() throws Exception {
    ShimFixture fixture =
        tool("echo $$; exec sleep $1")
            .options(options -> options.withCloseTimeout(Duration.ofMillis(50)));
    fixture.use(
        (replay, shims) -> {
          Process call = shims.apply(fixture.bash("tool 0 >/dev/null; tool 600")).start();
          long program = Long.parseLong(call.inputReader().readLine());
          assertThatThrownBy(shims::close).hasMessageStartingWith("E_TIMEOUT: tool still ran");
          assertThat(ProcessHandle.of(program)).isEmpty();
          return null;
        });
    assertThat(fixture.path("tapes")).doesNotExist();
  }
}
