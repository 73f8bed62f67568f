package dev.ccontrol.replay.spi.agent;

import static dev.ccontrol.replay.spi.agent.InterceptedTool.output;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.stub.CommandPattern;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterceptTest {
  @TempDir Path temporary;
  private InterceptedTool tools;

  @BeforeEach
  void makeTools() {
    tools = new InterceptedTool(temporary);
  }

  /** The code prints something new each time that it runs for real. */
  private void replaysTheSame(Callable<String> code) throws Exception {
    var answers = new ArrayList<String>();
    tools.intercepted(RecordMode.NEW, "mktemp", name -> answers.add(code.call()));
    tools.intercepted(RecordMode.DISABLED, "mktemp", name -> answers.add(code.call()));
    assertThat(answers.get(0))
        .contains("name.")
        .isEqualTo(answers.get(1))
        .isNotEqualTo(code.call());
  }

  @Test
  void everyWayOfStartingIsOnTape() throws Exception {
    String path = Prerequisites.program("mktemp").toString();
    replaysTheSame(
        () ->
            output("mktemp", "-u", "name.XXXXXX")
                + output(path, "-u", "name.XXXXXX")
                + output(Runtime.getRuntime().exec(new String[] {"mktemp", "-u", "name.XXXXXX"})));
  }

  @Test
  void theProgramIsFoundOnThisProcessesPathAsTheJdkFindsIt() throws Exception {
    replaysTheSame(
        () ->
            output(
                Runtime.getRuntime()
                    .exec(
                        new String[] {"mktemp", "-u", "name.XXXXXX"},
                        new String[] {"PATH=/nowhere"})));
  }

  @Test
  void anotherProgramRunsForRealWithShimsAndItsBuilderIsLeftAlone() throws Exception {
    var script =
        new ProcessBuilder("sh", "-c", "mktemp -u name.XXXXXX; echo ran >>runs")
            .directory(temporary.toFile());
    replaysTheSame(() -> output(script.start()));
    assertThat(temporary.resolve("runs")).content().hasLineCount(3);
    assertThat(script.environment()).isEqualTo(System.getenv());
  }

  @Test
  void aStubbedProgramThatIsNotNamedNeverRunsForReal() {
    Path file = temporary.resolve("touched");
    try (Replay replay = tools.replay(RecordMode.NEW);
        var taped = replay.intercept("git")) {
      replay.stub(CommandPattern.command("touch", CommandPattern.any()));
      assertThatThrownBy(() -> output("touch", file.toString()))
          .hasMessageStartingWith("E_CLI_INVALID_ARG: touch was not started: it has a stub");
    }
    assertThat(file).doesNotExist();
  }

  @Test
  void aScriptsCallsNeedNoThreadOfTheCommonPool() throws Exception {
    var release = new CountDownLatch(1);
    for (int i = 0; i < ForkJoinPool.getCommonPoolParallelism(); i++) {
      var unused = ForkJoinPool.commonPool().submit(() -> release.await(1, TimeUnit.MINUTES));
    }
    try {
      assertTimeoutPreemptively(
          Duration.ofSeconds(30),
          () -> replaysTheSame(() -> output("sh", "-c", "mktemp -u name.XXXXXX")));
    } finally {
      release.countDown();
    }
  }

  @Test
  void theFilesThatAProgramWroteAreReplayed() throws Exception {
    tools.behavesAlike(
        "echo built >\"$1\"",
        tool -> {
          Path file = Files.createTempDirectory(temporary, "run").resolve("result");
          assertThat(new ProcessBuilder(tool, file.toString()).start().waitFor()).isZero();
          assertThat(file).hasContent("built");
        });
  }

  @Test
  void pipelinesMixTapedAndRealPrograms() throws Exception {
    tools.behavesAlike(
        "tr \"$1\" \"$2\"",
        tool -> {
          List<Process> all =
              ProcessBuilder.startPipeline(
                  List.of(
                      new ProcessBuilder(tool, "a", "b"),
                      new ProcessBuilder("sort"),
                      new ProcessBuilder(tool, "c", "d"),
                      new ProcessBuilder(tool, "b", "e")));
          try (OutputStream stdin = all.get(0).getOutputStream()) {
            stdin.write("c\na\n".getBytes(UTF_8));
          }
          assertThat(all.get(0).getInputStream().read()).isEqualTo(-1);
          assertThatThrownBy(() -> all.get(1).getOutputStream().write(1))
              .isInstanceOf(IOException.class);
          assertThat(output(all.get(3))).isEqualTo("e\nd\n");
          for (Process each : all) {
            assertThat(each.waitFor()).isZero();
          }
          assertThatThrownBy(
                  () ->
                      ProcessBuilder.startPipeline(
                          List.of(
                              new ProcessBuilder(tool).redirectOutput(Redirect.DISCARD),
                              new ProcessBuilder("cat"))))
              .isInstanceOf(IllegalArgumentException.class);
        });
  }

  @Test
  void aPipelineEndsWhenItsReaderHasHadEnough() throws Exception {
    tools.behavesAlike(
        "read -r line; echo \"got $line\"",
        tool -> {
          List<Process> all =
              ProcessBuilder.startPipeline(
                  List.of(new ProcessBuilder("yes"), new ProcessBuilder(tool)));
          assertThat(output(all.get(1))).isEqualTo("got y\n");
          assertThat(all.get(0).waitFor()).isNotZero();
        });
  }

  @Test
  void aScriptInAPipelineGetsShims() throws Exception {
    replaysTheSame(
        () ->
            output(
                ProcessBuilder.startPipeline(
                        List.of(
                            new ProcessBuilder("sh", "-c", "mktemp -u name.XXXXXX </dev/null"),
                            new ProcessBuilder("cat")))
                    .get(1)));
  }

  @Test
  void aProcessCanBeLoggedAndItsTreeKilled() throws Exception {
    tools.behavesAlike(
        "sleep 1000 & echo up; wait; echo too late",
        tool -> {
          Process process = new ProcessBuilder(tool, "serve").start();
          assertThat(process.inputReader().readLine()).isEqualTo("up");
          ProcessHandle handle = ProcessHandle.of(process.pid()).orElseThrow();
          assertThat(handle).isEqualTo(process.toHandle());
          assertThat(handle.parent()).contains(ProcessHandle.current());
          assertThat(process.info().commandLine().orElseThrow()).endsWith(tool + " serve");
          assertThat(process.info().startInstant()).isPresent();
          assertThat(process.toString()).contains("pid=" + handle.pid(), "not exited");
          assertThat(process.waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
          List<ProcessHandle> descendants = process.descendants().toList();
          assertThat(handle.destroyForcibly()).isTrue();
          descendants.forEach(ProcessHandle::destroyForcibly);
          assertThat(handle.onExit().get().isAlive()).isFalse();
          assertThat(process.waitFor()).isEqualTo(137);
          assertThat(ProcessHandle.of(process.pid())).isEmpty();
        });
  }

  @Test
  void killingTheChildrenFirstIsReplayedAsAKill() throws Exception {
    Path tool =
        Files.writeString(temporary.resolve("tool"), "#!/bin/sh\nsleep 1000 & echo up; wait\n");
    assertThat(tool.toFile().setExecutable(true)).isTrue();
    for (RecordMode mode : List.of(RecordMode.NEW, RecordMode.DISABLED)) {
      tools.intercepted(
          mode,
          "tool",
          name -> {
            Process process = new ProcessBuilder(tool.toString()).start();
            assertThat(process.inputReader().readLine()).isEqualTo("up");
            assertThat(process.descendants().filter(ProcessHandle::destroy).count())
                .isEqualTo(mode == RecordMode.NEW ? 1 : 0);
            process.destroy();
            assertThat(process.waitFor()).isEqualTo(143);
          });
    }
  }

  @Test
  void aMissIsNoIoExceptionThatCouldPassForAMissingProgram() {
    try (Replay replay = tools.replay(RecordMode.DISABLED);
        var taped = replay.intercept("true")) {
      assertThatThrownBy(() -> output("true")).isInstanceOf(TapeMissException.class);
    }
  }

  @Test
  void aMissingProgramFailsInTheJdksWords() throws Exception {
    for (RecordMode mode : List.of(RecordMode.NEW, RecordMode.DISABLED)) {
      tools.intercepted(
          mode,
          "no-such-tool",
          name ->
              assertThatThrownBy(() -> output(name))
                  .isInstanceOf(IOException.class)
                  .hasMessageStartingWith(
                      "Cannot run program \"no-such-tool\": error=2, No such file or directory"));
    }
  }

  @Test
  void interceptionsNestAndEndWithTheirReplay() throws Exception {
    try (Replay replay = tools.replay(RecordMode.DISABLED)) {
      var unused = replay.intercept("true");
      try (var inner = replay.intercept("false")) {
        assertThatThrownBy(() -> output("true")).isInstanceOf(TapeMissException.class);
        assertThatThrownBy(() -> output("false")).isInstanceOf(TapeMissException.class);
      }
      assertThat(new ProcessBuilder("false").start().waitFor()).isEqualTo(1);
    }
    assertThat(new ProcessBuilder("true").start().waitFor()).isZero();
  }

  @Test
  void theShellItselfCanBeIntercepted() throws Exception {
    for (RecordMode mode : List.of(RecordMode.NEW, RecordMode.DISABLED)) {
      tools.intercepted(
          mode,
          "sh",
          name ->
              assertThat(output("env", "sh", "-c", "echo a") + output("/bin/sh", "-c", "echo b"))
                  .isEqualTo("a\nb\n"));
    }
  }

  @Test
  void badNamesAndCommandsAreRefused() {
    try (Replay replay = tools.replay(RecordMode.DISABLED);
        var taped = replay.intercept("true")) {
      assertThatThrownBy(replay::intercept).hasMessageContaining("E_CLI_INVALID_ARG");
      assertThatThrownBy(() -> replay.intercept("/usr/bin/git")).hasMessageContaining("file name");
      assertThatThrownBy(
              new ProcessBuilder("true").directory(temporary.resolve("gone").toFile())::start)
          .isInstanceOf(IOException.class);
      assertThatThrownBy(() -> output()).isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> output("true", null)).isInstanceOf(NullPointerException.class);
      assertThatThrownBy(() -> output("true", "a\0")).isInstanceOf(IOException.class);
    }
  }
}
