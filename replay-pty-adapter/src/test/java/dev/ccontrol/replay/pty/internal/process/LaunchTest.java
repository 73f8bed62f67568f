package dev.ccontrol.replay.pty.internal.process;

import static dev.ccontrol.replay.pty.internal.Run.on;
import static dev.ccontrol.replay.pty.internal.Run.output;
import static dev.ccontrol.replay.pty.internal.Run.sh;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.pty.internal.OnPtyAndPipes;
import dev.ccontrol.replay.pty.internal.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LaunchTest {
  @TempDir Path folder;

  private Path script(String name, String text) throws IOException {
    // Written by a shell: a file that this JVM holds open while it forks is "text file busy".
    output(sh("printf %s \"$TEXT\" >" + name).withEnv("TEXT", text).withCwd(folder));
    return Files.setPosixFilePermissions(
        folder.resolve(name), PosixFilePermissions.fromString("rwx------"));
  }

  private static void assertRefused(Launch launch, int exitCode, String words) {
    var failure = catchThrowableOfType(ReplayException.class, () -> output(launch));
    assertThat(failure).hasMessageContaining(words);
    assertThat(failure.exitCode()).isEqualTo(exitCode);
  }

  @OnPtyAndPipes
  void whatCannotStartIsRefusedAsAShellWould(boolean terminal) throws IOException {
    Files.writeString(folder.resolve("plain"), "text");
    script("orphan", "#!/no/such/interpreter\n");
    script("dos", "#!/bin/sh\r\necho\r\n");
    assertRefused(on(terminal, Launch.of("no-such-program")), 127, "not found on PATH");
    assertRefused(on(terminal, Launch.of("./none").withCwd(folder)), 127, folder + "/none");
    assertRefused(on(terminal, Launch.of("./plain").withCwd(folder)), 126, "chmod +x");
    assertRefused(on(terminal, Launch.of(folder.toString())), 126, "is a folder");
    assertRefused(on(terminal, Launch.of("./orphan").withCwd(folder)), 127, "/no/such/interpreter");
    assertRefused(on(terminal, Launch.of("./dos").withCwd(folder)), 127, "CR LF");
    assertRefused(on(terminal, sh("true").withCwd(folder.resolve("plain"))), 10, "not a folder");
  }

  @OnPtyAndPipes
  @EnabledOnOs(OS.LINUX)
  void aFailedExecIsNotTakenForTheProgramsExit(boolean terminal) {
    assertRefused(on(terminal, Launch.of("/bin/echo", "x".repeat(200_000))), 126, "too long");
    try (var run = Run.of(on(terminal, sh("exit 127")))) {
      assertThat(run.awaitExit()).isEqualTo(ExitStatus.exited(127));
    }
  }

  @OnPtyAndPipes
  void programsAreFoundOnTheLaunchsOwnPathAndInItsFolder(boolean terminal) throws IOException {
    Path tool = script("tool", "#!/bin/sh -u\ncase $- in *u*) echo \"$0 $1 u\";; esac\n");
    assertThat(output(on(terminal, Launch.of("tool", "a b").withEnv("PATH", "/none:" + folder))))
        .isEqualTo(tool + " a b u\n");
    assertThat(output(on(terminal, Launch.of("./tool", "c").withCwd(folder))))
        .isEqualTo("./tool c u\n");
  }

  @OnPtyAndPipes
  void aScriptWithoutAShebangRunsUnderSh(boolean terminal) throws IOException {
    Path bare = script("bare", "echo \"got $1\"\n");
    assertThat(output(on(terminal, Launch.of(bare.toString(), "it")))).isEqualTo("got it\n");
  }

  @OnPtyAndPipes
  @EnabledOnOs(OS.LINUX)
  void theProgramStartsWithCleanSignalsAndThreeDescriptors(boolean terminal) {
    // Not the ignored signals beyond these: on a PTY they are inherited, as under nohup.
    String status = output(on(terminal, Launch.of("grep", "^Sig[BI]", "/proc/self/status")));
    assertThat(status).contains("SigBlk:\t0000000000000000");
    long ignored = Long.parseLong(status.substring(status.lastIndexOf('\t')).strip(), 16);
    assertThat(List.of(Signal.INT, Signal.QUIT, Signal.PIPE))
        .noneMatch(signal -> (ignored >> (signal.number() - 1) & 1) == 1);
    assertThat(output(on(terminal, sh("ls -1 /proc/$$/fd; :")))).isEqualTo("0\n1\n2\n");
  }

  @OnPtyAndPipes
  void pwdFollowsTheFolderOnlyIfItIsInherited(boolean terminal) {
    Launch env = on(terminal, Launch.of("/usr/bin/env").withCwd(folder));
    assertThat(output(env.withBaseEnv(Map.of("PWD", "/old")))).isEqualTo("PWD=" + folder + "\n");
    assertThat(output(env.withBaseEnv(Map.of()))).isEmpty();
    assertThat(output(env.withBaseEnv(Map.of()).withEnv("PWD", "/set"))).isEqualTo("PWD=/set\n");
  }

  /** Starts programs with text that its own locale cannot encode. */
  static final class Launching {
    public static void main(String[] args) throws IOException {
      for (boolean terminal : List.of(true, false)) {
        String script = "echo 世界😀 $SET $INHERITED $(printenv TERM || echo none)";
        System.out.write(output(on(terminal, sh(script).withEnv("SET", "é"))).getBytes(UTF_8));
      }
      System.out.flush();
    }
  }

  @Test
  void textIsUtf8InAnyLocaleAndOnlyATerminalGetsADefaultTerm() {
    Launch launch = Run.withJava("unset TERM; exec \"$@\"", Launching.class);
    try (var run = Run.of(launch.withEnv("LC_ALL", "C").withEnv("INHERITED", "ü").withPipes())) {
      run.awaitExit();
      assertThat(run.text()).isEqualTo("世界😀 é ü xterm-256color\n世界😀 é ü none\n");
      assertThat(run.stderr()).isEmpty();
    }
  }
}
