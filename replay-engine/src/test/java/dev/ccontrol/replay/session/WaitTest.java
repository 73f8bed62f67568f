package dev.ccontrol.replay.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.launch.Launch;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WaitTest {
  private final TapeMissException miss =
      new TapeMissException(TapeMissException.Kind.TAPE_ENDS, null, "no more");
  private static final int LIMIT = 4096;

  @Test
  void aTimeoutSaysWhatWasAwaitedAndShowsTheLastOutput() {
    var program = new Scripted("one\r\ntwo> ");
    var session = program.onTerminal();
    assertThatThrownBy(() -> session.expect("three"))
        .hasMessage(
            """
        E_TIMEOUT: timed out after 30 s waiting for "three" from demo. Last output:
          "one\\n"
          "two> \"""");
    assertThat(program.waits).containsExactly(Duration.ofSeconds(30));
    assertThat(session.expect("two").text()).isEqualTo("one\n");
  }

  @Test
  void aLiveWaitEndsWhenItsTimeIsUp() {
    var session = new Scripted().live().onTerminal(SessionOptions.defaults().withNanoTime(() -> 0));
    assertThatThrownBy(() -> session.awaitExit(Duration.ofMillis(20)))
        .hasMessage(
            "E_TIMEOUT: timed out after 20 ms waiting for the exit from demo. It has written nothing.");
  }

  @Test
  void anExitWhileWaitingIsItsOwnError() {
    var program = new Scripted("oops\r\n");
    var session = program.onTerminal();
    program.exit(2);
    assertThatThrownBy(session::expectPrompt)
        .hasMessageStartingWith(
            "E_PROCESS_EXIT: demo ended with exit code 2 while waiting for a prompt.")
        .hasMessageContaining("oops");
  }

  @Test
  void messagesAreMaskedBeforeTheyAreCutOrQuoted() {
    String secret = "s\\\"" + "z".repeat(2000);
    var options = SessionOptions.defaults().withMask(text -> text.replace(secret, "***"));
    var session =
        new Scripted("key " + secret.substring(0, 9) + "\033[0m" + secret.substring(9))
            .onTerminal(options);
    session.expect("zz");
    assertThatThrownBy(() -> session.expect("no " + secret))
        .hasMessageContaining("\"no ***\"")
        .hasMessageContaining("key ***")
        .hasMessageNotContaining("z");
  }

  @Test
  void outputBeforeAFailureStillMatches() {
    var program = new Scripted("a b");
    var session = program.onTerminal();
    program.listener.failed(miss);
    session.expect("a");
    assertThatThrownBy(() -> session.expect(Expect.eof(), Expect.timeout())).isSameAs(miss);
    assertThatThrownBy(() -> session.send("x")).isSameAs(miss);
    assertThatThrownBy(session::awaitExit).isSameAs(miss);
    assertThat(session.read().text()).isEqualTo(" b");
    assertThatThrownBy(session::read).isSameAs(miss);
  }

  @Test
  void aMissThrownByTheTransportIsFinal() {
    var session =
        new Scripted() {
          @Override
          public boolean awaiting(Duration timeout) {
            say("last words");
            throw miss;
          }
        }.onTerminal();
    session.expect("last");
    assertThatThrownBy(() -> session.expect("more")).isSameAs(miss);
    assertThatThrownBy(session::sendEof).isSameAs(miss);
  }

  @Test
  void timeSpentInTheTransportIsNotCounted() {
    var now = new AtomicLong();
    var program =
        new Scripted() {
          @Override
          public boolean awaiting(Duration timeout) {
            now.addAndGet(Duration.ofHours(1).toNanos());
            say("step ");
            return super.awaiting(timeout);
          }
        };
    program.onTerminal(SessionOptions.defaults().withNanoTime(now::get)).expect("step step step");
    assertThat(program.waits).hasSize(3).containsOnly(Duration.ofSeconds(30));
  }

  @Test
  void oneThreadSendsWhileAnotherWaits() throws Exception {
    var program = new Scripted().then("ping\r\nping pong").live();
    var session = program.onTerminal();
    var waiter = inThread(() -> session.expect("pong").text());
    program.waiting.await();
    session.sendLine("ping");
    assertThat(waiter.get()).isEqualTo("ping ");
  }

  @Test
  void closingWakesAWaiterAndReachesTheTransportOnce() throws Exception {
    var program = new Scripted().live();
    var session = program.onTerminal();
    var waiter = inThread(() -> session.expect("never"));
    program.waiting.await();
    session.close();
    session.close();
    assertThatThrownBy(waiter::get)
        .hasMessageContaining("E_PROCESS_EXIT: the session of demo was closed");
    assertThatThrownBy(() -> session.send("x")).hasMessageContaining("closed");
    assertThat(program.calls).containsExactly("close");
  }

  @Test
  void aFailureToCloseGetsThrough() {
    var session =
        new Scripted() {
          @Override
          public void close() {
            throw miss;
          }
        }.onTerminal();
    assertThatThrownBy(session::close).isSameAs(miss);
    assertThat(session.isAlive()).isFalse();
  }

  @Test
  void aFloodIsHeldBackAndLosesNothing() throws Exception {
    var program = new Scripted().live();
    var session = new Session(Launch.of("demo"), program, SessionOptions.defaults(), 1 << 20);
    var flood =
        new Thread(
            () -> IntStream.range(0, 3000).forEach(i -> program.say(i + "x".repeat(1000) + "\n")));
    flood.start();
    while (flood.getState() != Thread.State.TIMED_WAITING) {
      assertThat(flood.isAlive()).isTrue();
      flood.join(1);
    }
    assertThat(session.outputBytes()).isLessThan(1 << 20);
    for (int i = 0; i < 3000; i++) {
      assertThat(session.expect("\n").text()).startsWith(i + "x");
    }
    flood.join();
  }

  @Test
  void aReplayMayDeliverMoreThanTheLimitAtOnce() {
    var program = new Scripted().then(Collections.nCopies(LIMIT, "line\n").toArray(String[]::new));
    var session = new Session(Launch.of("demo"), program, SessionOptions.defaults(), LIMIT);
    session.send("x");
    assertThatThrownBy(session::awaitExit)
        .hasMessageEndingWith("20480 bytes, too much to keep and show.");
    assertThatThrownBy(() -> session.expect("never"))
        .hasMessageStartingWith("E_IO: demo wrote 4096 bytes without a match");
    for (int i = 0; i < LIMIT; i++) {
      assertThat(session.expect("\n").text()).isEqualTo("line");
    }
  }

  @Test
  void awaitingTheExitOfAFloodGivesItsOutputUpAndSaysSo() throws Exception {
    var program = new Scripted().live();
    var session = new Session(Launch.of("demo"), program, SessionOptions.defaults(), LIMIT);
    var waiter = inThread(session::awaitExit);
    program.say(Collections.nCopies(LIMIT, "line\n").toArray(String[]::new));
    program.exit(0);
    assertThat(waiter.get().success()).isTrue();
    assertThatThrownBy(session::expectEof)
        .hasMessageStartingWith("E_IO: demo wrote more than 4096 bytes that nothing read");
    assertThatThrownBy(session::observe).hasMessageStartingWith("E_IO");
    assertThat(session.observe().output().text()).endsWith("line\n");
  }

  private static <T> Future<T> inThread(Callable<T> work) {
    var task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }
}
