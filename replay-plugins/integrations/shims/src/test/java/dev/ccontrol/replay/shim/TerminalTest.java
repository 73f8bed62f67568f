package dev.ccontrol.replay.shim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class TerminalTest {
  @TempDir Path temporary;

  private ShimFixture tool(String script) throws IOException {
    return new ShimFixture(temporary, "tool").program("tool", script);
  }

  /** Has the same conversation with a script at a terminal twice: recording, and replaying. */
  private static void converse(ShimFixture fixture, String script, Consumer<Session> conversation)
      throws Exception {
    ShimFixture.Use<Boolean> once =
        (replay, shims) -> {
          try (Replay driver = Replay.builder().environment(Map.of()).build();
              Session session =
                  driver.spawn(fixture.atTerminal(shims, script).withTerminal(30, 100))) {
            conversation.accept(session);
          }
          return replay.failures().isEmpty();
        };
    assertThat(fixture.use(once)).isTrue();
    assertThat(fixture.replaying().use(once)).isTrue();
  }

  @Test
  void keysAndSizesReachTheProgramAndTheTerminalIsRestored() throws Exception {
    converse(
        tool(
            "trap 'stty size' WINCH; stty size; stty raw -echo; echo key:; dd bs=1 count=1 2>/dev/null | od -c; echo more:; head -n 1 </dev/tty >/dev/null & until wait $!; do :; done"),
        "before=$(stty -g); tool; [ $(stty -g) = $before ] && echo restored",
        session -> {
          session.expect("30 100");
          session.expect("key:");
          session.send("\t");
          session.expect("\\t");
          session.expect("more:");
          session.resize(40, 120);
          session.expect("40 120");
          session.send("\n");
          session.expect("restored");
        });
  }

  @Test
  void ctrlCEndsTheProgramAndTheScriptThatCalledIt() throws Exception {
    converse(
        tool("echo ready; exec sleep 600"),
        "tool; echo carried on",
        session -> {
          session.expect("ready");
          session.send("\u0003");
          assertThat(session.expectEof().text()).doesNotContain("carried on");
        });
  }

  @Test
  void aCapturedCallLeavesWhatWasTypedAheadAndAPromptGetsItsAnswer() throws Exception {
    converse(
        tool("[ \"$1\" ] && read -r x; echo \"hi $x\""),
        "read -r go; a=$(tool); read -r b; c=$(tool ask); echo \"[$a][$b][$c]\"",
        session -> {
          session.send("go\nahead\nanswer\n");
          session.expect("[hi ][ahead][hi answer]");
        });
  }

  @Test
  void aTerminalIsRestoredAfterAKilledCall() throws Exception {
    converse(
        tool("echo ready; exec sleep 600"),
        """
        before=$(stty -g); tool <&0 &
        while [ $(stty -g) = $before ]; do sleep 0.01; done; kill -KILL $!
        until [ $(stty -g) = $before ]; do sleep 0.01; done; echo restored
        """,
        session -> session.expect("restored"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aBackgroundJobLeavesTheTerminalAlone() throws Exception {
    converse(
        tool("sleep 0.1; echo hi"),
        "set -m; tool & wait $!; echo status $?",
        session -> assertThat(session.expectEof().text()).contains("hi\n", "status 0"));
  }

  @Test
  void tapesRecordedWithPipesAtATerminalReplayWithoutOne() throws Exception {
    ShimFixture fixture =
        tool("[ -t 1 ] && echo terminal || echo pipes").options(ShimOptions::withPipes);
    converse(fixture, "tool", session -> assertThat(session.expectEof().text()).contains("pipes"));
    assertThat(fixture.run("tool").out()).isEqualTo("pipes\n");
  }
}
