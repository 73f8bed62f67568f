package dev.ccontrol.replay.pty.internal.process;

import static dev.ccontrol.replay.pty.internal.Run.sh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.pty.internal.Run;
import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.pty.internal.posix.PosixSpawn;
import dev.ccontrol.replay.pty.internal.posix.Pty;
import dev.ccontrol.replay.pty.internal.posix.Spawn;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PtyTransportTest {
  @Test
  void theSizeIsRightFromTheStartAndFollowsAResize() {
    // BusyBox's stty takes a width this large for a mistake, and prints 80.
    Launch launch =
        sh("\"$PYTHON\" -c 'import os; print(*os.get_terminal_size()[::-1])'; read x; stty size </dev/tty")
            .withEnv("PYTHON", Prerequisites.program("python3").toString());
    try (var run = Run.of(launch.withTerminal(31, 40000))) {
      run.await("31 40000\r\n");
      run.transport.resize(new TerminalSize(50, 132));
      run.send("\n");
      run.awaitExit();
      assertThat(run.text()).isEqualTo("31 40000\n\n50 132\n");
    }
  }

  @Test
  void aWriteTellsHowTheProgramTakesInput() {
    try (var run =
        Run.of(sh("read x; stty -echo; echo hidden; read x; stty -icanon; echo keys; read x"))) {
      assertThat(run.send("a\n")).isEqualTo(InputMode.ECHOED);
      run.await("hidden");
      assertThat(run.send("b\n")).isEqualTo(InputMode.HIDDEN);
      run.await("keys");
      assertThat(run.send("c\n")).isEqualTo(InputMode.KEYS);
    }
  }

  @Test
  void ctrlCSentAtOnceInterruptsTheProgram() {
    for (int i = 0; i < 20; i++) {
      try (var run = Run.of(Launch.of("cat"))) {
        run.send("\003");
        assertThat(run.awaitExit()).isEqualTo(ExitStatus.killedBy(Signal.INT));
      }
    }
  }

  @Test
  void eofIsOneByteOfTheTerminalsChoice() {
    try (var run = Run.of(sh("stty raw -echo eof ^B; echo up; head -c 2"))) {
      run.await("up");
      run.transport.sendEof();
      run.send("!");
      run.awaitExit();
      assertThat(run.text()).isEqualTo("up\n\002!");
    }
  }

  @Test
  void backspaceErasesAWholeCharacter() {
    try (var run = Run.of(sh("read x; echo \"[$x]\""))) {
      run.send("a世\177b\n");
      run.awaitExit();
      assertThat(run.text()).endsWith("[ab]\n");
    }
  }

  @Test
  void aLineThatWouldBeCutIsRefusedEvenInPiecesAndTheSessionGoesOn() {
    int most = Os.MAC ? 1023 : 4095;
    try (var run = Run.of(sh("stty -echo; echo up; wc -c"))) {
      run.await("up");
      run.send("x".repeat(most - 1));
      assertThatThrownBy(() -> run.send("xx\n"))
          .hasMessageContaining("E_IO: a line of more than " + most);
      run.send("x\n" + "short line\n".repeat(10_000));
      run.transport.sendEof();
      assertThat(run.await("(\\d+)\r")).isEqualTo(String.valueOf(most + 1 + 110_000));
    }
  }

  @Test
  void aLongLineWaitsForALineEditorThatIsBetweenPrompts() {
    Launch bash = Launch.of(Prerequisites.program("bash").toString(), "--norc");
    try (var run = Run.of(bash.withEnv("HISTFILE", "").withEnv("TERM", "dumb"))) {
      run.send("echo $((6 * 7)); sleep 0.1\n");
      run.await("42");
      run.send("x=" + "y".repeat(6000) + "; echo length ${#x}\n");
      assertThat(run.await("length (\\d+)\r")).isEqualTo("6000");
    }
  }

  @Test
  void repliesDoNotBlockOnAFullTerminalAndArriveInOrder(@TempDir Path folder) throws IOException {
    String replies =
        IntStream.range(10_000, 22_000).mapToObj(String::valueOf).collect(Collectors.joining());
    Launch launch =
        sh("mkfifo go; stty raw -echo; echo up; read x <go; head -c " + replies.length());
    try (var run = Run.of(launch.withCwd(folder))) {
      run.await("up");
      for (int i = 0; i < replies.length(); i += 100) {
        run.transport.reply(Bytes.utf8(replies.substring(i, i + 100)));
      }
      Files.writeString(folder.resolve("go"), "\n");
      run.awaitExit();
      assertThat(run.text()).isEqualTo("up\n" + replies);
    }
  }

  /** This is how programs start on Alpine and macOS, where pty4j's launcher is not used. */
  @Test
  void posixSpawnGivesAProgramItsTerminalToo() {
    var starter =
        new ProcessStarter() {
          @Override
          public ChildProcess onTerminal(Exec exec, Pty pty) {
            return ChildProcess.start(exec, () -> PosixSpawn.start(exec, Spawn.on(pty)));
          }
        };
    Launch launch = sh("stty size </dev/tty; exec cat").withTerminal(31, 99);
    try (var run = new Run(new LiveTransports(starter), launch)) {
      run.await("31 99\r\n");
      run.send("\003");
      assertThat(run.awaitExit()).isEqualTo(ExitStatus.killedBy(Signal.INT));
    }
  }
}
