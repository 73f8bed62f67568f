package dev.ccontrol.replay.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.screen.TerminalEvent;
import dev.ccontrol.replay.text.Bytes;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ScreenWaitTest {
  private static final String CLEAR = "\033[H\033[2J";

  @Test
  void queriesAreAnsweredWithoutAnyoneAskingForTheScreen() {
    var program = new Scripted("ab\033[6n").then("\r\n\033[", "6n");
    program.onTerminal().send("x");
    assertThat(program.calls).containsExactly("reply \033[1;3R", "write x", "reply \033[2;1R");
  }

  @Test
  void theScreenHasWhatExpectsReadAndIsAnnouncedOnce() {
    var program = new Scripted("one\r\ntwo");
    var session = program.onTerminal();
    session.expect("one");
    assertThat(session.screen()).hasToString("one\ntwo");
    session.waitFor(Until.cursorAt(1, 3));
    session.waitFor(Until.regex(Pattern.compile("(?m)^t.o$")));
    session.expect("two");
    assertThat(program.calls).containsExactly("screen");
  }

  @Test
  void keysAndPastesFollowTheProgramsModes() {
    var program = new Scripted().then("\033[?1h\033[?2004h");
    var session = program.onTerminal();
    assertThatThrownBy(() -> session.press("a", "Nope")).hasMessageContaining("Nope");
    session.press("Up", "Up");
    session.paste("a\nb");
    assertThat(program.calls)
        .containsExactly("write \033[A", "write \033OA", "write \033[200~a\rb\033[201~");
  }

  @Test
  void observationsLoseNothingAndSplitNoCharacter() {
    var program = new Scripted("read\033]0;name\7 a");
    var session = program.onTerminal();
    session.expect("read");
    Bytes wide = Bytes.utf8("世");
    program.listener.output(Channel.STDOUT, wide.slice(0, 2));
    var first = session.observe();
    assertThat(first.output().text()).isEqualTo("\033]0;name\7 a");
    assertThat(first.events()).containsExactly(new TerminalEvent(TerminalEvent.Kind.TITLE, "name"));
    assertThat(first.exit()).isNull();
    program.listener.output(Channel.STDOUT, wide.slice(2, 3));
    session.expect("世");
    program.say("!");
    program.exit(4);
    var second = session.observe();
    assertThat(second.output().text()).isEqualTo("世!");
    assertThat(second.events()).isEmpty();
    assertThat(second.exit()).isEqualTo(ExitStatus.exited(4));
    assertThat(session.observe().output()).isEqualTo(Bytes.EMPTY);
  }

  @Test
  void aProgramThatPrintsTheTextAndExitsPasses() {
    var program = new Scripted("done");
    var session = program.onTerminal();
    program.exit(0);
    session.waitFor(Until.text("done"));
    assertThat(session.waitFor(Until.exit())).hasToString("done");
    assertThatThrownBy(() -> session.waitFor(Until.textGone("done")))
        .hasMessageStartingWith("E_PROCESS_EXIT")
        .hasMessageEndingWith("|done");
  }

  @Test
  void textThatAReplayDrawsOverAtOnceCanStillBeAwaited() {
    var session =
        new Scripted("Loading", CLEAR + "Menu")
            .then(CLEAR + "Saving", CLEAR + "Saved")
            .onTerminal();
    assertThat(session.waitFor(Until.text("Loading"))).hasToString("Loading");
    session.waitFor(Until.textGone("Loading"));
    session.press("s");
    assertThatThrownBy(() -> session.waitFor(Until.text("Menu")))
        .hasMessageStartingWith("E_TIMEOUT");
    assertThatThrownBy(() -> session.waitFor(Until.textGone("Saved")))
        .hasMessageStartingWith("E_TIMEOUT");
    session.waitFor(Until.text("Saving"));
    session.waitFor(Until.text("Saved"));
    assertThatThrownBy(() -> session.waitFor(Until.text("Saving")))
        .hasMessageStartingWith("E_TIMEOUT");
  }

  @Test
  void aFailedWaitShowsTheScreenWithWrappedSecretsMasked() {
    String secret = "z".repeat(90);
    var session =
        new Scripted("top\r\nkey " + secret)
            .onTerminal(SessionOptions.defaults().withMask(text -> text.replace(secret, "***")));
    assertThatThrownBy(() -> session.waitFor(Until.text("Menu")))
        .hasMessage(
            """
        E_TIMEOUT: timed out after 30 s waiting for "Menu" on the screen from demo. \
        The screen (24 rows by 80 columns, cursor at row 2, column 14):
          |top
          |key ***""");
  }

  @Test
  void aWaitWakesOnOutputAndShowsItsTestEachChange() throws Exception {
    var program = new Scripted("a").live();
    var session = program.onTerminal();
    var seen = new CopyOnWriteArrayList<String>();
    var waiter =
        CompletableFuture.supplyAsync(
            () ->
                session.tryWaitFor(
                    screen -> seen.add(screen.line(0)) && screen.line(0).equals("ab"),
                    Duration.ofDays(1)));
    program.waiting.await();
    program.say("b");
    assertThat(waiter.get()).isTrue();
    assertThat(seen).containsExactly("a", "ab");
    assertThat(session.tryWaitFor(screen -> false, Duration.ZERO)).isFalse();
  }

  @Test
  void aReplayWithNoMoreToSayIsQuietAtOnce() {
    var program = new Scripted("still");
    assertThat(program.onTerminal().waitFor(Until.quiet(Duration.ofHours(1)))).hasToString("still");
    assertThat(program.waits).containsExactly(Duration.ofHours(1));
  }

  @Test
  void aScreenThatKeepsChangingIsNeverQuiet() {
    var now = new AtomicLong();
    var session =
        new Scripted() {
          @Override
          public boolean awaiting(Duration timeout) {
            say("\r" + now.addAndGet(Duration.ofMillis(500).toNanos()));
            return true;
          }
        }.onTerminal(SessionOptions.defaults().withNanoTime(now::get));
    assertThatThrownBy(() -> session.waitFor(Until.quiet(Duration.ofSeconds(1))))
        .hasMessageContaining("30 s waiting for a screen that stays the same for 1 s");
  }

  @Test
  void aResizeFallsBetweenTheOutputBeforeAndAfterIt() {
    var session = new Scripted("\033[1;999Ha").then("\033[2;999Hb").onTerminal();
    session.resize(5, 100);
    assertThat(session.screen().lines())
        .startsWith(" ".repeat(79) + "a", " ".repeat(99) + "b")
        .hasSize(5);
  }

  @Test
  void strictUtf8AppliesToTheScreen() {
    var program = new Scripted();
    var session = program.onTerminal(SessionOptions.defaults().withStrictUtf8(true));
    program.listener.output(Channel.STDOUT, Bytes.ofLatin1("\u00ff"));
    assertThatThrownBy(session::observe).hasMessageStartingWith("E_TERMINAL_PARSE");
  }

  @Test
  void anOversizedTerminalStillAnswersAndTakesKeysButHasNoScreen() {
    var program = new Scripted().then("\033[?1hab\033[6n");
    var session = program.onTerminal();
    session.resize(24, 65_535);
    session.press("Up");
    assertThat(program.calls).containsExactly("resize 24x65535", "reply \033[1;3R", "write \033OA");
    assertThatThrownBy(session::screen).hasMessageContaining("at most 1000 rows and 1000 columns");
  }

  @Test
  void aFloodIsDrawnWholeAndItsLatestScreensCanStillBeAwaited() {
    var program = new Scripted("first\r\n");
    var session = program.onTerminal();
    for (int i = 0; i < 1100; i++) {
      program.say("\rx".repeat(500) + "\r<" + i + ">");
    }
    assertThat(session.waitFor(Until.text("<850>"))).hasToString("first\n<850>");
    assertThatThrownBy(() -> session.waitFor(Until.text("<700>"))).hasMessageContaining("<1099>");
  }

  @Test
  void pipesHaveNoScreen() {
    assertThatThrownBy(new Scripted().onPipes()::screen)
        .hasMessageStartingWith("E_CLI_INVALID_ARG: a program on pipes has no screen");
  }

  @Test
  void aTextIsFoundAcrossTheEdgeWhereItWrappedButNotAcrossALineEnd() {
    var session = new Scripted("x".repeat(77) + "saved\r\nnext").onTerminal();

    session.waitFor(Until.text("saved\nnext"));
    session.waitFor(Until.text("sav\ned"));
    session.waitFor(Until.regex(Pattern.compile("(?m)^x+saved$")));
    session.waitFor(Until.textGone("ednext"));
  }
}
