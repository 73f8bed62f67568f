package dev.ccontrol.replay.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.shim.ShimOptions;
import dev.ccontrol.replay.shim.Shims;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.spi.UsersEnvironment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs small programs in a temporary folder. The user's settings and plugins are left out, so that
 * a failure here is the machine's.
 */
final class Trials implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final String SYSTEM_PATH = "/usr/bin:/bin";

  /** Each real run prints another process id, so only a replay can repeat one. */
  private static final String ANSWER_WITH_ID = "read -r word; echo \"$word $$\"";

  private final Map<String, String> environment =
      new HashMap<>(UsersEnvironment.from(System.getenv()));
  private volatile @Nullable Path folder;

  Trials() {
    environment.keySet().removeIf(name -> name.matches("(CCONTROL|CLAUDECONTROL)_.*"));
  }

  Finding makeFolder() {
    String chosen = environment.getOrDefault("TMPDIR", "");
    Path parent = Path.of(chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen);
    try {
      folder = Files.createTempDirectory(parent, "ccontrol-doctor-").toRealPath();
      Files.writeString(folder().resolve("config.json"), "{}");
      Files.createDirectory(work());
      return Finding.ok("wrote a file in " + parent);
    } catch (IOException e) {
      return Finding.failed(
          "cannot write in "
              + parent
              + ": "
              + FileErrors.reason(e)
              + ". Set TMPDIR to a folder that you may write");
    }
  }

  Finding startProgram() {
    try (Replay replay = builder().build();
        Session shell = replay.spawn(shell("exit 7").withPipes())) {
      ExitStatus status = shell.awaitExit();
      return status.equals(ExitStatus.exited(7))
          ? Finding.ok("loaded the native code and ran /bin/sh")
          : Finding.failed("/bin/sh -c 'exit 7' ended with " + status + ". Repair /bin/sh");
    }
  }

  Finding useTerminal() {
    Launch launch = shell("stty size </dev/tty && exec cat").withTerminal(31, 97);
    try (Replay replay = builder().build();
        Session shell = replay.spawn(launch)) {
      try {
        shell.expect("31 97");
        shell.sendControl('c');
        shell.awaitExit();
      } catch (ReplayException e) {
        return Finding.failed(
            "a program cannot use its terminal. Check /dev/tty, /dev/pts and stty.\n" + e.detail());
      }
      return Finding.ok("a program got a terminal, its size and Ctrl-C");
    }
  }

  Finding recordAndReplay() {
    return compare(
        converse(RecordMode.NEW), converse(RecordMode.DISABLED), "recorded and replayed a program");
  }

  private String converse(RecordMode mode) {
    try (Replay replay = taping(mode).build();
        Session shell = replay.spawn(shell(ANSWER_WITH_ID).withPipes())) {
      shell.sendLine("hello");
      return shell.expectEof().text();
    }
  }

  Finding callShim() throws IOException, InterruptedException {
    return compare(
        callShim(RecordMode.NEW),
        callShim(RecordMode.DISABLED),
        "recorded and replayed a script's call");
  }

  private String callShim(RecordMode mode) throws IOException, InterruptedException {
    var script =
        new ProcessBuilder("/bin/sh", "-c", "echo hello | sh -c \"$0\"", ANSWER_WITH_ID)
            .directory(work().toFile())
            .redirectErrorStream(true);
    var variables = new HashMap<>(environment);
    variables.merge("PATH", SYSTEM_PATH, (own, system) -> system + ":" + own);
    script.environment().clear();
    script.environment().putAll(variables);
    try (Replay replay = taping(mode).scope("doctor").build();
        Shims shims =
            Shims.start(replay, ShimOptions.of(List.of("sh")).withEnvironment(variables))) {
      Process process = shims.spawn(script);
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      process.waitFor();
      return output;
    }
  }

  private static Finding compare(String recorded, String replayed, String success) {
    return recorded.matches("hello \\d+\n") && replayed.equals(recorded)
        ? Finding.ok(success)
        : Finding.failed(
            "the answers should be \"hello\" and the same number. Follow any advice in them, or"
                + " else report this as a bug.\nrecorded: "
                + recorded.strip()
                + "\nreplayed: "
                + replayed.strip());
  }

  Finding runSandboxed() {
    Path shell = Path.of("/bin/sh");
    Policy policy = Policy.builder().allowExecutable(shell).allowShell(true).build();
    // The file lies outside all that the policy allows.
    String hidden = folder().resolve("config.json").toString();
    RunSpec run = RunSpec.of(policy, shell.toString(), "-c", "! (: <\"$0\")", hidden);
    try (Replay replay = builder().build()) {
      replay.runExec(run).orThrow();
      return Finding.ok("ran a program, and kept it from reading a file");
    } catch (ReplayException e) {
      return Finding.warning(
          "exec, open and all else that uses the sandbox will fail: " + e.detail());
    }
  }

  private Launch shell(String script) {
    return Launch.of("/bin/sh", "-c", script)
        .withBaseEnv(Map.of("PATH", SYSTEM_PATH + ":" + environment.getOrDefault("PATH", "/")))
        .withCwd(work());
  }

  private ReplayBuilder taping(RecordMode mode) {
    return builder().tapes(folder().resolve("tapes")).record(mode);
  }

  private ReplayBuilder builder() {
    return Replay.builder()
        .environment(environment)
        .config(folder().resolve("config.json"))
        .timeout(PATIENCE)
        .logLevel(LogLevel.SILENT)
        .summary(false);
  }

  private Path work() {
    return folder().resolve("work");
  }

  private Path folder() {
    return Objects.requireNonNull(folder);
  }

  @Override
  public void close() {
    try {
      if (folder != null) {
        MoreFiles.deleteRecursively(folder(), RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
