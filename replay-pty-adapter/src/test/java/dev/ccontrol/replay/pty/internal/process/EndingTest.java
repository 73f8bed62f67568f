package dev.ccontrol.replay.pty.internal.process;

import static dev.ccontrol.replay.pty.internal.Run.on;
import static dev.ccontrol.replay.pty.internal.Run.sh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.pty.internal.OnPtyAndPipes;
import dev.ccontrol.replay.pty.internal.Run;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class EndingTest {
  @OnPtyAndPipes
  void deathBySignalIsToldFromTheSameExitCode(boolean terminal) {
    try (var exited = Run.of(on(terminal, sh("exit 143")));
        var killed = Run.of(on(terminal, sh("kill -TERM $$")))) {
      assertThat(exited.awaitExit()).isEqualTo(ExitStatus.exited(143));
      assertThat(killed.awaitExit()).isEqualTo(ExitStatus.killedBy(Signal.TERM));
    }
  }

  @OnPtyAndPipes
  void aSignalSentAtOnceIsNotLost(boolean terminal) {
    for (int i = 0; i < 20; i++) {
      try (var run = Run.of(on(terminal, Launch.of("sleep", "600")))) {
        run.transport.signal(Signal.TERM);
        assertThat(run.awaitExit()).isEqualTo(ExitStatus.killedBy(Signal.TERM));
      }
    }
  }

  @OnPtyAndPipes
  void aBackgroundChildDoesNotHoldTheExitBackAndEndsAtClose(boolean terminal) {
    long background;
    try (var run = Run.of(on(terminal, sh("trap '' HUP TERM; sleep 600 & echo $!; seq 5000")))) {
      assertThat(run.awaitExit().success()).isTrue();
      assertThat(run.text()).endsWith("\n4999\n5000\n");
      background = Long.parseLong(run.await("\\d+"));
      assertThat(Run.running(background)).isTrue();
    }
    assertThat(Run.running(background)).isFalse();
  }

  @OnPtyAndPipes
  void aFloodingBackgroundChildDoesNotHoldTheExitBack(boolean terminal) throws Exception {
    var listener = new Listener(() -> {});
    try (var transport =
        new LiveTransports().open(on(terminal, sh("trap '' HUP; yes & exit 3")), listener)) {
      assertThat(listener.ending.get()).isEqualTo(ExitStatus.exited(3));
    }
  }

  @OnPtyAndPipes
  void closeKillsAProgramThatIgnoresTheRequest(boolean terminal) {
    var run = Run.of(on(terminal, sh("trap '' HUP TERM; echo up; sleep 600")));
    run.await("up");
    run.close();
    assertThat(run.awaitExit()).isEqualTo(ExitStatus.killedBy(Signal.KILL));
    assertThat(ProcessHandle.of(run.transport.pid().orElseThrow())).isEmpty();
  }

  @Test
  void closeEndsTheJobsOfAShellWithJobControl() {
    long job;
    try (var run =
        Run.of(
            Launch.of(Prerequisites.program("bash").toString(), "--norc")
                .withEnv("HISTFILE", ""))) {
      run.send("trap '' HUP TERM; sleep 600 & disown; echo job=$!.\n");
      job = Long.parseLong(run.await("job=(\\d+)\\."));
    }
    assertThat(Run.running(job)).isFalse();
  }

  @OnPtyAndPipes
  void closeEndsABlockedWrite(boolean terminal) throws Exception {
    var run = Run.of(on(terminal, sh("stty raw -echo 2>/dev/null; echo up; head -c 1; sleep 600")));
    run.await("up");
    var write = CompletableFuture.supplyAsync(() -> run.send("x".repeat(4 << 20)));
    run.await("x");
    assertThat(write).isNotDone();
    run.close();
    assertThat(write.get()).isEqualTo(terminal ? InputMode.KEYS : InputMode.SILENT);
  }

  @OnPtyAndPipes
  void closeMayBeCalledFromTheListener(boolean terminal) throws Exception {
    var opened = new CompletableFuture<Transport>();
    var closed = new CountDownLatch(1);
    var listener =
        new Listener(
            () -> {
              opened.join().close();
              closed.countDown();
            });
    opened.complete(new LiveTransports().open(on(terminal, Launch.of("yes")), listener));
    closed.await();
    assertThat(ProcessHandle.of(opened.get().pid().orElseThrow())).isEmpty();
    listener.thread.get().join();
    assertThat(listener.outputs).hasValue(1);
    assertThat(listener.ending).isNotDone();
  }

  @OnPtyAndPipes
  void closeFreesAListenerThatIsBlocked(boolean terminal) throws Exception {
    var listener = new Listener(() -> new CountDownLatch(1).await());
    Transport transport = new LiveTransports().open(on(terminal, Launch.of("yes")), listener);
    Thread reader = listener.thread.get();
    transport.close();
    reader.join();
    assertThat(ProcessHandle.of(transport.pid().orElseThrow())).isEmpty();
  }

  @OnPtyAndPipes
  void aListenerThatThrowsEndsTheProgramAndHearsWhy(boolean terminal) {
    var full = new ReplayException(ErrorCode.E_IO, "the disk is full");
    var listener =
        new Listener(
            () -> {
              throw full;
            });
    try (Transport transport =
        new LiveTransports().open(on(terminal, Launch.of("yes")), listener)) {
      assertThatThrownBy(listener.ending::join).hasCause(full);
      assertThat(ProcessHandle.of(transport.pid().orElseThrow())).isEmpty();
    }
  }

  /** Leaves a program running. */
  static final class Forgetful {
    public static void main(String[] args) {
      System.out.println(
          Run.of(Launch.of("sleep", "600").withPipes()).transport.pid().orElseThrow());
    }
  }

  @Test
  void aProgramThatWasNeverClosedEndsWithTheJvm() {
    String pid = Run.output(Run.withJava("exec \"$@\"", Forgetful.class).withPipes());
    assertThat(Run.running(Long.parseLong(pid.strip()))).isFalse();
  }

  private interface Reaction {
    void run() throws InterruptedException;
  }

  private static final class Listener implements TransportListener {
    final CompletableFuture<ExitStatus> ending = new CompletableFuture<>();
    final CompletableFuture<Thread> thread = new CompletableFuture<>();
    final AtomicInteger outputs = new AtomicInteger();
    private final Reaction reaction;

    Listener(Reaction reaction) {
      this.reaction = reaction;
    }

    @Override
    public void output(Channel channel, Bytes data) {
      outputs.incrementAndGet();
      thread.complete(Thread.currentThread());
      try {
        reaction.run();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    @Override
    public void exited(ExitStatus status) {
      ending.complete(status);
    }

    @Override
    public void failed(ReplayException failure) {
      ending.completeExceptionally(failure);
    }
  }
}
