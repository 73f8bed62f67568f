package dev.ccontrol.replay.pty.internal.process;

import static dev.ccontrol.replay.pty.internal.Run.sh;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.pty.internal.Run;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipeTransportTest {
  @Test
  void everyByteValuePassesUntouched() {
    byte[] bytes = new byte[1 << 20];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) i;
    }
    try (var run = Run.of(Launch.of("cat").withPipes())) {
      assertThat(run.transport.write(Bytes.of(bytes))).isEqualTo(InputMode.SILENT);
      run.transport.sendEof();
      run.awaitExit();
      assertThat(run.stdout()).isEqualTo(Bytes.of(bytes));
      assertThat(run.process().inputConsumed()).hasValue(bytes.length);
    }
  }

  @Test
  void stderrIsApartUnlessMerged() {
    Launch launch = sh("echo 1; echo 2 >&2; echo 3");
    try (var run = Run.of(launch.withPipes())) {
      run.awaitExit();
      assertThat(run.text()).isEqualTo("1\n3\n");
      assertThat(run.stderr()).isEqualTo("2\n");
    }
    assertThat(Run.output(launch.withMergedPipes())).isEqualTo("1\n2\n3\n");
  }

  @Test
  void aWriteEndsWithAProgramThatStopsReadingAndTheCountIsExact() {
    try (var run = Run.of(sh("read line").withPipes())) {
      run.send("seven!\n" + "x".repeat(1 << 20));
      run.awaitExit();
      run.send("dropped");
      assertThat(run.process().inputConsumed()).hasValue(7);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aWriteEndsWhenTheProgramClosesItsStdin() {
    try (var run = Run.of(sh("read line; exec sleep 600 <&-").withPipes())) {
      run.send("a\n" + "x".repeat(1 << 20));
      assertThat(run.process().inputConsumed()).hasValue(2);
    }
  }

  @Test
  void inputReadAfterTheEofWasSentIsCounted(@TempDir Path folder) throws IOException {
    try (var run =
        Run.of(sh("mkfifo go; echo up; read x <go; read x").withCwd(folder).withPipes())) {
      run.await("up");
      run.send("one\ntwo\n");
      run.transport.sendEof();
      assertThat(run.process().inputConsumed()).hasValue(0);
      Files.writeString(folder.resolve("go"), "\n");
      run.awaitExit();
      assertThat(run.process().inputConsumed()).hasValue(4);
    }
  }

  @Test
  void openingTheTerminalFailsInsteadOfHanging() {
    try (var run = Run.of(sh("read x </dev/tty").withPipes())) {
      assertThat(run.awaitExit().success()).isFalse();
      assertThat(run.stderr()).contains("/dev/tty");
    }
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @CsvSource(
      delimiter = '|',
      value = {
        "git | git --version",
        "sleep | sleep 0.5; echo hi",
        "python3 | python3 -c 'import os, select; select.select([os.pipe()[0]], [], [], 0.5)'",
        "python3 | python3 -c 'import select; select.epoll().poll(0.5)'"
      })
  void aProgramThatDoesNotReadIsGivenNoEof(String program, String script) {
    Prerequisites.program(program);
    var passed = new AtomicBoolean();
    try (var run = Run.of(sh(script).withPipes())) {
      run.process().sendEofWhenDrained(() -> passed.set(true));
      assertThat(run.awaitExit().success()).isTrue();
    }
    assertThat(passed).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"cat; cat", "wc; sleep 0.1 && wc | cat", "sqlite3; sqlite3", "python3; python3"})
  void aProgramThatWaitsForMoreIsGivenTheEof(String program, String script) {
    Prerequisites.program(program);
    var consumedBeforeEof = new AtomicLong();
    try (var run = Run.of(sh(script).withPipes())) {
      run.send("\n\n");
      run.process()
          .sendEofWhenDrained(
              () -> consumedBeforeEof.set(run.process().inputConsumed().orElseThrow()));
      assertThat(run.awaitExit().success()).isTrue();
    }
    assertThat(consumedBeforeEof).hasValue(2);
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @ValueSource(
      strings = {
        "os.read(0, 1)",
        "select.select([0], [], [])",
        "p = select.poll(); p.register(0); p.poll()",
        "p = select.epoll(); p.register(0); p.poll()"
      })
  void everyWayOfWaitingForStdinIsSeen(String wait) throws IOException {
    String python = Prerequisites.program("python3").toString();
    try (var run = Run.of(Launch.of(python, "-c", "import os, select; " + wait).withPipes())) {
      int pid = (int) run.transport.pid().orElseThrow();
      long inode = (Long) Files.getAttribute(Path.of("/proc/" + pid + "/fd/0"), "unix:ino");
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
      while (new BlockedReaders(inode).among(List.of(pid)) != BlockedReaders.Finding.WAITING) {
        assertThat(System.nanoTime() - deadline).isNegative();
      }
      assertThat(new BlockedReaders(inode + 1).among(List.of(pid)))
          .isEqualTo(BlockedReaders.Finding.ELSEWHERE);
    }
  }

  @Test
  void aProgramThatOnlyPeeksIsGivenTheEofInTheEnd() {
    String bash = Prerequisites.program("bash").toString();
    var passed = new AtomicBoolean();
    try (var run =
        Run.of(Launch.of(bash, "-c", "until read -t 0; do sleep 0.1; done").withPipes())) {
      run.process().sendEofWhenDrained(() -> passed.set(true));
      assertThat(run.awaitExit().success()).isTrue();
    }
    assertThat(passed).isTrue();
  }
}
