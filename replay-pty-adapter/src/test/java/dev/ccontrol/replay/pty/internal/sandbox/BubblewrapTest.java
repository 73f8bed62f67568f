package dev.ccontrol.replay.pty.internal.sandbox;

import static dev.ccontrol.replay.pty.internal.Run.on;
import static dev.ccontrol.replay.pty.internal.Run.sh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.pty.internal.OnPtyAndPipes;
import dev.ccontrol.replay.pty.internal.Run;
import dev.ccontrol.replay.spi.SandboxRules;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class BubblewrapTest {
  private static final List<Path> NONE = List.of();

  @TempDir Path folder;

  @BeforeEach
  void needsBubblewrap() {
    Prerequisites.program("bwrap");
  }

  private static SandboxRules allowing(List<Path> read, List<Path> write) {
    return new SandboxRules(read, write, NONE, false);
  }

  private Run start(SandboxRules rules, Launch launch) {
    return new Run(new Bubblewrap().confine(rules), launch.withCwd(folder));
  }

  private Run start(Launch launch) {
    return start(SandboxProbe.NOTHING_ALLOWED, launch);
  }

  private boolean succeeds(SandboxRules rules, Launch launch) {
    try (var run = start(rules, launch)) {
      return run.awaitExit().success();
    }
  }

  @OnPtyAndPipes
  void aFileCanBeReadOnlyOnceItIsListed(boolean terminal) throws IOException {
    Path file = Files.writeString(folder.resolve("note"), "hello");
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("note"));
    assertThat(succeeds(allowing(NONE, NONE), on(terminal, sh("grep hello note")))).isFalse();
    assertThat(succeeds(allowing(List.of(file), NONE), on(terminal, sh("grep hello note"))))
        .isTrue();
    assertThat(
            succeeds(
                allowing(List.of(link, folder.resolve("absent")), NONE),
                on(terminal, sh("grep hello link"))))
        .isTrue();
  }

  @OnPtyAndPipes
  void onlyAllowedFoldersCanBeWrittenDirectlyOrThroughALink(boolean terminal) throws IOException {
    Path inside = Files.createDirectory(folder.resolve("inside"));
    Path outside = Files.createDirectory(folder.resolve("outside"));
    Files.createSymbolicLink(inside.resolve("link"), outside);
    for (String target : List.of("outside/direct", "inside/link/linked")) {
      Launch write = on(terminal, sh("echo x >" + target));
      assertThat(succeeds(allowing(NONE, List.of(inside)), write)).isFalse();
      assertThat(succeeds(allowing(List.of(folder), List.of(inside)), write)).isFalse();
      assertThat(folder.resolve(target)).doesNotExist();
      assertThat(succeeds(allowing(List.of(folder), List.of(inside, outside)), write)).isTrue();
      assertThat(folder.resolve(target)).hasContent("x");
    }
    assertThat(succeeds(allowing(NONE, List.of(inside)), on(terminal, sh("echo x >beside"))))
        .isFalse();
  }

  @Test
  void aMissingProtectedPathStaysProtectedUntilTheLastSandboxEnds() {
    var rules =
        new SandboxRules(
            NONE, List.of(folder), NONE, false, List.of(folder.resolve("a/b")), false, false);
    Launch waits = sh("read -r go; ! mkdir -p a/b/c").withPipes();
    Run first = start(rules, waits);
    try (Run second = start(rules, waits)) {
      first.close();
      second.send("go\n");
      assertThat(second.awaitExit().success()).isTrue();
    }
    assertThat(folder).isEmptyDirectory();
  }

  @OnPtyAndPipes
  void aListenerOnThisMachineIsReachedOnlyWithTheNetworkOn(boolean terminal) throws IOException {
    try (var listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      String address = listener.getInetAddress().getHostAddress() + "/" + listener.getLocalPort();
      Launch connect = on(terminal, Launch.of("bash", "-c", "echo hi >/dev/tcp/" + address));
      assertThat(succeeds(allowing(NONE, NONE), connect)).isFalse();
      assertThat(succeeds(new SandboxRules(NONE, NONE, NONE, true), connect)).isTrue();
      try (var connection = listener.accept()) {
        assertThat(connection.getInputStream()).hasContent("hi");
      }
    }
  }

  @OnPtyAndPipes
  void aDetachedGrandchildIsGoneAfterTheRun(boolean terminal) {
    for (boolean endsByItself : List.of(true, false)) {
      List<ProcessHandle> inside;
      try (var run =
          start(
              on(
                  terminal,
                  sh("trap '' HUP TERM; (setsid sh -c 'echo up; exec sleep 600' &); read x")))) {
        run.await("up");
        inside = ProcessHandle.current().descendants().toList();
        assertThat(inside)
            .as("bwrap, its init, the program and the detached one")
            .hasSizeGreaterThanOrEqualTo(4);
        if (endsByItself) {
          run.send("\n");
          run.awaitExit();
        }
      }
      assertThat(inside).noneMatch(process -> Run.running(process.pid()));
    }
  }

  @OnPtyAndPipes
  void theProgramHasNoCapabilitiesNoStrayDescriptorsAndItsOwnProcessTable(boolean terminal) {
    try (var run =
        start(
            on(
                terminal,
                sh(
                    "grep -E '^(CapEff|NoNewPrivs|SigIgn)' /proc/self/status; echo /proc/[0-9]*; ls -1 /proc/$$/fd; :")))) {
      run.awaitExit();
      assertThat(run.text())
          .isEqualTo(
              "SigIgn:\t0000000000000000\nCapEff:\t0000000000000000\nNoNewPrivs:\t1\n/proc/1 /proc/2\n0\n1\n2\n");
    }
  }

  @OnPtyAndPipes
  void variablesAndArgumentsArriveExactlyAndNothingIsInherited(boolean terminal) {
    String awkward = "it's \"$(true)\" \\ 世界\n*";
    try (var env =
            start(
                on(
                    terminal,
                    Launch.of("/usr/bin/env")
                        .withEnv("A", awkward)
                        .withEnv("UID", "7")
                        .withEnv("b.c", "d")));
        var args =
            start(on(terminal, Launch.of("printf", "[%s]", awkward, "", "x".repeat(100_000))))) {
      env.awaitExit();
      args.awaitExit();
      assertThat(env.text()).isEqualTo("A=" + awkward + "\nUID=7\nb.c=d\n");
      assertThat(args.text()).isEqualTo("[" + awkward + "][][" + "x".repeat(100_000) + "]");
    }
  }

  @OnPtyAndPipes
  void signalsReachTheProgramAndItsExitCodeComesBack(boolean terminal) {
    try (var run = start(on(terminal, sh("trap 'exit 143' TERM; sleep 600 & echo up; wait")))) {
      run.await("up");
      run.transport.signal(Signal.TERM);
      assertThat(run.awaitExit()).isEqualTo(ExitStatus.exited(143));
    }
  }

  @OnPtyAndPipes
  void deathBySignalIsReportedAsSuchWhereTheKernelTells(boolean terminal) {
    int[] kernel =
        Pattern.compile("\\D+")
            .splitAsStream(System.getProperty("os.version"))
            .limit(2)
            .mapToInt(Integer::parseInt)
            .toArray();
    try (var run = start(on(terminal, sh("kill -TERM $$")))) {
      assertThat(run.awaitExit().code()).isEqualTo(143);
      if (Arrays.compare(kernel, new int[] {6, 15}) >= 0) {
        assertThat(run.awaitExit().signal()).isEqualTo(Signal.TERM);
      }
    }
  }

  @Test
  void ctrlCResizeAndJobControlWork() {
    try (var run = start(Launch.of("bash", "--norc").withEnv("PS1", "ready> "))) {
      run.await("ready> ");
      run.send("sh -c 'echo $((6 * 7)); exec sleep 600'\n");
      run.await("42");
      run.send("\003");
      run.await("ready> ");
      run.transport.resize(new TerminalSize(33, 111));
      run.send("stty size </dev/tty; exit 5\n");
      run.await("33 111");
      assertThat(run.awaitExit()).isEqualTo(ExitStatus.exited(5));
      assertThat(run.text()).doesNotContain("job control");
    }
  }

  @Test
  void pipesKeepStderrApartAndPassTheEof() {
    try (var run = start(Launch.of("sh", "-c", "cat; echo $0 >&2").withPipes())) {
      run.send("in");
      run.process().sendEofWhenDrained(() -> {});
      run.awaitExit();
      assertThat(run.text()).isEqualTo("in");
      assertThat(run.stderr()).isEqualTo("sh\n");
    }
  }

  @Test
  void theProgramOutlivesTheThreadThatStartedIt() throws Exception {
    var started = new CompletableFuture<Run>();
    var starter = new Thread(() -> started.complete(start(sh("read x; exit 4"))));
    starter.start();
    starter.join();
    try (var run = started.getNow(null)) {
      run.send("\n");
      assertThat(run.awaitExit()).isEqualTo(ExitStatus.exited(4));
    }
  }

  @Test
  void aProgramOutsideTheSystemRunsOnlyOnceItIsListed() {
    Run.output(sh("cp /usr/bin/true tool").withCwd(folder));
    Path tool = folder.resolve("tool");
    assertThatThrownBy(() -> start(Launch.of(tool.toString())))
        .hasMessageContaining("E_POLICY_DENIED: " + tool);
    assertThat(
            succeeds(
                new SandboxRules(NONE, NONE, List.of(tool), false), Launch.of(tool.toString())))
        .isTrue();
  }

  @OnPtyAndPipes
  void aSandboxThatIsMissingOrFailsIsNeverTakenForTheProgram(boolean terminal) {
    Run.output(
        sh("printf '#!/bin/sh\\necho no namespaces >&2; exit 1' >broken; chmod +x broken")
            .withCwd(folder));
    new Bubblewrap().check();
    Map.of("absent", "apt install bubblewrap", "broken", "(no namespaces)")
        .forEach(
            (name, words) -> {
              var sandbox = new Bubblewrap(folder.resolve(name).toString());
              assertThatThrownBy(sandbox::check).hasMessageStartingWith("E_SANDBOX_UNAVAILABLE");
              assertThatThrownBy(
                      () ->
                          new Run(
                              sandbox.confine(SandboxProbe.NOTHING_ALLOWED),
                              on(terminal, sh("true"))))
                  .hasMessageStartingWith("E_SANDBOX_UNAVAILABLE")
                  .hasMessageContaining(words);
            });
  }
}
