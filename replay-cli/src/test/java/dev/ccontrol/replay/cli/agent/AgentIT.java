package dev.ccontrol.replay.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs an application under a copy of {@code ccontrol-agent.jar} that has nothing beside it. */
class AgentIT {
  @TempDir Path temporary;
  private Ccontrol cli;

  /** Prints what {@code mktemp} says, which is never the same twice, and ends as it is told. */
  public static final class Application {
    public static void main(String[] args) throws Exception {
      if (Boolean.getBoolean("unguarded")) {
        new ProcessBuilder("mktemp", "-u").start();
      }
      var task =
          new FutureTask<>(
              () ->
                  new ProcessBuilder("mktemp", "-u", "name.XXXXXXXX")
                      .start()
                      .inputReader()
                      .readLine());
      ForkJoinPool.commonPool().execute(task);
      try {
        System.out.println(task.get());
      } catch (ExecutionException swallowed) {
        System.out.println("carrying on");
      }
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  new FutureTask<>(
                      () -> new ProcessBuilder("mktemp", "--version").start().waitFor())));
      switch (System.getProperty("ending", "")) {
        case "exit" -> System.exit(4);
        case "throw" -> throw new IllegalStateException("broken");
        default -> {}
      }
    }
  }

  /** Has ccontrol on its class path too, and runs a script that calls one program of each copy. */
  public static final class Intercepting {
    public static void main(String[] args) throws Exception {
      try (var replay = Replay.builder().tapes(Path.of("tapes")).scope("inner").build();
          var taped = replay.intercept("date")) {
        new ProcessBuilder("sh", "-c", "date; mktemp -u").inheritIO().start().waitFor();
      }
    }
  }

  @BeforeEach
  void copyTheAgent() throws IOException {
    cli = Ccontrol.in(temporary);
    Files.copy(
        Ccontrol.DISTRIBUTION.resolve("lib/ccontrol-agent.jar"),
        cli.folder().resolve("ccontrol-agent.jar"));
  }

  private Result run(String variables, String options) {
    return cli.sh(
        "%s \"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 -javaagent:ccontrol-agent.jar=%s -cp '%s' '%s'"
            .formatted(
                variables,
                options,
                Ccontrol.DISTRIBUTION.resolveSibling("test-classes"),
                Application.class.getName()));
  }

  @Test
  void aRunIsRecordedAndReplayedAndOneThatFailsReplacesNoTape() throws IOException {
    String recorded = run("", "programs=git,mktemp").expectExit(0).out();
    assertThat(recorded).startsWith("name.");
    assertThat(cli.tapes())
        .hasSize(2)
        .allMatch(tape -> tape.toString().contains("Application/mktemp/"));

    String overwrite = "CCONTROL_RECORD=overwrite";
    assertThat(run(overwrite, "programs=mktemp -Dending=exit").expectExit(4).out())
        .startsWith("name.")
        .isNotEqualTo(recorded);
    assertThat(run(overwrite, "programs=mktemp -Dending=throw").expectExit(1).err())
        .contains("not-saved");

    Result replayed = run("PATH=/nowhere", "programs=mktemp").expectExit(0);
    assertThat(replayed.out()).isEqualTo(recorded);
    assertThat(replayed.err()).isEmpty();
  }

  @Test
  void onCiASwallowedMissFailsTheRun() {
    Result result = run("CI=true", "programs=mktemp,scope=nightly,tapes=elsewhere").expectExit(13);
    assertThat(result.out()).isEqualTo("carrying on\n");
    assertThat(result.err())
        .containsOnlyOnce("E_TAPE_MISS")
        .contains("elsewhere", "CCONTROL_RECORD=overwrite");
  }

  @Test
  void anUncaughtMissIsPrintedOnce() {
    assertThat(run("CI=true", "programs=mktemp -Dunguarded=true").expectExit(13).err())
        .containsOnlyOnce("E_TAPE_MISS")
        .contains("Exception in thread", "the run has failed");
  }

  @Test
  void theApplicationMayInterceptTooAndThenAttachesNothing() {
    cli.sh(
            "\"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 -XX:+DisableAttachMechanism -javaagent:ccontrol-agent.jar=programs=mktemp,scope=outer -cp '%s:%s:%s/*' '%s'"
                .formatted(
                    Ccontrol.DISTRIBUTION.resolveSibling("test-classes"),
                    Prerequisites.projectRoot()
                        .resolve(
                            "replay-plugins/integrations/agent/target/replay-agent-"
                                + Replay.version()
                                + ".jar"),
                    Ccontrol.DISTRIBUTION.resolve("lib"),
                    Intercepting.class.getName()))
        .expectExit(0);
    assertThat(cli.tapes())
        .map(tape -> cli.folder().relativize(tape.getParent()).toString())
        .containsExactly("tapes/inner/date", "tapes/outer/mktemp");
  }

  @Test
  void aBadOptionEndsTheJvmWithAClearError() {
    assertThat(run("", "programs=git,colour=red").expectExit(12).err())
        .startsWith("E_CLI_INVALID_ARG")
        .contains("colour", "programs=NAME")
        .doesNotContain("--help");
  }
}
