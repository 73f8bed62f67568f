package dev.ccontrol.replay.pty.internal.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.pty.internal.OnPtyAndPipes;
import dev.ccontrol.replay.pty.internal.Run;
import dev.ccontrol.replay.transport.InputMode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessConsoleTest {
  private static Launch user(String script, String mode) {
    return Run.withJava(script, ConsoleUser.class, mode);
  }

  @Test
  void keysResizesAndSignalsArriveWhileAttached() {
    try (var run = Run.of(user("exec \"$@\"", "keys").withTerminal(30, 100))) {
      run.await("up 30 rows by 100 columns\\.\n");
      assertThat(run.send("\003\r\004\026")).isEqualTo(InputMode.KEYS);
      run.await("key 3.\nkey 13.\nkey 4.\nkey 22.\n");
      run.transport.resize(new TerminalSize(40, 120));
      run.await("resized to 40 rows by 120 columns");
      for (Signal signal : List.of(Signal.INT, Signal.TERM)) {
        run.transport.signal(signal);
        run.await("got " + signal);
      }
      run.send("q");
      assertThat(run.awaitExit().success()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"keys", "exit", "throw"})
  void theTerminalIsRestoredOnEveryWayOut(String way) {
    try (var run =
        Run.of(user("stty erase ^H; echo \"<$(stty -g)>\"; \"$@\"; echo \"<$(stty -g)>\"", way))) {
      String before = run.await("<(\\S+)>\r");
      run.await("up .*\\.\n");
      run.send("q");
      assertThat(run.await("<(\\S+)>\r")).isEqualTo(before);
    }
  }

  @OnPtyAndPipes
  void closingWakesAReadLeavesLaterInputAndGivesSignalsBack(boolean terminal) {
    try (var run = Run.of(Run.on(terminal, user("exec \"$@\"", "detach")))) {
      run.await("woken with 0 bytes");
      run.send("z\n");
      run.await("next z");
      run.transport.signal(Signal.TERM);
      assertThat(run.awaitExit()).isEqualTo(ExitStatus.exited(143));
    }
  }

  @Test
  void aReadTakesNoMoreThanItWasAskedTo() {
    assertThat(Run.output(user("printf aqrest | { \"$@\"; cat; }", "keys").withPipes()))
        .isEqualTo("up on pipes.\nkey 97.\nrest");
  }

  @Test
  void aTerminalOnStdinAloneIsNoTerminal() {
    assertThat(Run.output(user("\"$@\" | cat", "exit"))).isEqualTo("up on pipes.\n");
  }

  @ParameterizedTest
  @CsvSource({"flood, refused", "watch, noticed"})
  void aReaderThatGoesAwayIsNoticedQuietly(String mode, String report) {
    try (var run = Run.of(user("\"$@\" | head -1", mode).withPipes())) {
      run.awaitExit();
      assertThat(run.stderr()).isEqualTo(report);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsAnErrorAndNotAReaderThatWentAway() {
    assertThat(Run.output(user("\"$@\" >/dev/full", "exit").withMergedPipes()))
        .contains("E_IO: cannot write to stdout");
  }
}
