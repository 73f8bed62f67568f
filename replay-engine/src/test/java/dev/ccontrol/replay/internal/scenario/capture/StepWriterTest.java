package dev.ccontrol.replay.internal.scenario.capture;

import static dev.ccontrol.replay.scenario.Action.key;
import static dev.ccontrol.replay.scenario.Action.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays both the person and the program, on a clock of its own. In the texts, {@code ^} is ESC. */
class StepWriterTest {
  private static final String FULL_SCREEN = "^[?1049h";

  private final StringBuilder received = new StringBuilder();
  private long millis;
  private TransportListener program;
  private final SessionLog log = new SessionLog(new TerminalSize(10, 60), () -> millis * 1_000_000);
  private final Transport person = log.open(this::start, new Unheard());

  @Test
  void typingJoinsAndAPauseBecomesAWaitForTheNextPrompt() {
    show(0, "db> ");
    type(900, "select 6 * 7;");
    send(100, "\r");
    show(5, "\r\n");
    show(2000, "42\r\ndb> ");
    send(700, "\004");

    assertThat(actions())
        .containsExactly(
            waitFor("db>"), text("select 6 * 7;"), key("Enter"), waitFor("42\ndb>"), key("Ctrl+D"));
    assertThat(steps().get(3).timeout()).isEqualTo(Duration.ofSeconds(15));
  }

  @Test
  void noiseBeforeAPromptIsMatchedByAPattern() {
    show(0, "me@box:~$ ");
    type(500, "date\r");
    show(5, "\nMon Mar  3 10:15:00 UTC 2025\r\nme@box:~$ ");
    send(500, "\004");

    assertThat(actions())
        .contains(Action.waitFor(Condition.screenMatches("date\\s+\\S.*\\s+\\S.*\\$\\s*$")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "12:30:4%d",
        "tick %d",
        "pid 12%d",
        "%d ms",
        "%d%%",
        "/tmp/x%d",
        "a%df3e9",
        "Mar 1%d"
      })
  void noiseThatCameLaterIsPassedOver(String noise) {
    show(0, FULL_SCREEN + "^[3HLoading");
    for (int i = 0; i < 9; i++) {
      show(200, "^[H" + noise.formatted(i) + (i == 4 ? "^[3HReady  " : ""));
    }
    send(50, "q");

    assertThat(actions()).containsExactly(waitFor("Ready"), text("q"));
  }

  @Test
  void theRestOfAPathThatWrappedIsNotWaitedFor() {
    show(0, "Saved to /home/" + "x".repeat(44) + "/project\r\n");
    send(900, "q");

    assertThat(actions()).containsExactly(waitFor("Saved to"), text("q"));
  }

  @Test
  void noWordOfTheWorkingFolderIsWaitedFor() {
    show(0, "OK /home/my own notes\r\n");
    send(900, "q");

    assertThat(actions()).containsExactly(waitFor("OK"), text("q"));
  }

  @Test
  void aCountThatHasComeToRestIsWaitedFor() {
    show(0, FULL_SCREEN + "step 0 of 3");
    for (int i = 1; i <= 3; i++) {
      show(200, "\rstep " + i);
    }
    send(900, "q");

    assertThat(actions()).containsExactly(waitFor("step 3 of 3"), text("q"));
  }

  @Test
  void aTextThatWasAlreadyShownMarksNothingButOneThatWentDoes() {
    show(0, FULL_SCREEN + "Save\r\nediting");
    send(500, "\033");
    show(5, "^[2H^[K^[5HSave");
    send(500, "q");

    assertThat(actions())
        .containsSubsequence(
            key("Escape"), Action.waitFor(Condition.notContains("editing")), text("q"));
  }

  @Test
  void aScreenThatLagsBehindQuickKeysIsNotWaitedFor() {
    send(0, "^[B");
    send(30, "^[B");
    show(10, FULL_SCREEN + "second item");
    send(20, "\r");

    assertThat(actions()).containsExactly(key("Down"), key("Down"), key("Enter"));
  }

  @Test
  void aKeyThatIsACommandEndsItsText() {
    send(0, "y");
    show(100, "Your name: ");
    type(5, "Al");

    assertThat(actions()).containsExactly(text("y"), waitFor("Your name:"), text("Al"));
  }

  @Test
  void aPauseIsKeptOnlyWhereTimeHasAMeaning() {
    send(0, "^");
    send(600, "x");
    send(5000, "\t");
    send(5000, "\003");

    assertThat(actions())
        .containsExactly(
            key("Escape"), pause(600), text("x"), key("Tab"), pause(1000), key("Ctrl+C"));
  }

  @Test
  void theProgramGetsOurAnswersAndNotThoseOfThePersonsTerminal() {
    show(0, "^[?1003;1004;1006h^[c");
    send(5, "^[?64;1c^[I^[<35;1;1Ma");

    assertThat(received).hasToString("\033[?62;22ca");
    assertThat(actions()).containsExactly(text("a"));
  }

  @Test
  void keysGetTheirNamesHoweverTheyAreCut() {
    show(0, "^[?1;2004h");
    for (String piece :
        List.of("^OA^[1;", "5C^x\177^[1~\u00c3", "\u00a9\u00ff^[200~a\r", "b^[201~")) {
      person.write(Bytes.ofLatin1(piece.replace('^', '\033')));
    }
    person.resize(new TerminalSize(5, 600));

    assertThat(actions())
        .containsExactly(
            key("Up"),
            key("Ctrl+Right"),
            key("Alt+x"),
            key("Backspace"),
            text("\033[1~é"),
            Action.paste("a\nb"),
            Action.resize(5, 500));
  }

  @Test
  void reportsOfTheMouseBecomeGestures() {
    show(0, FULL_SCREEN + "^[?1002h世│Open");
    send(500, "^[M $!^[M#$!");
    send(100, "^[M $!^[M#$!");
    send(700, "^[M $!^[M#$!");
    send(700, "^[M2!!^[MR%%^[M3!\"");
    send(700, "^[Ma!!^[Ma!!");

    assertThat(actions())
        .endsWith(
            Action.doubleClick(Target.text("Open")),
            pause(700),
            Action.click(Target.text("Open")),
            new MouseAction.Drag(
                Target.cell(0, 0),
                Target.cell(1, 0),
                MouseAction.Button.RIGHT,
                Set.of(MouseAction.Modifier.CTRL)),
            new MouseAction.Scroll(MouseAction.Direction.DOWN, 2, Target.cell(0, 0), Set.of()));
  }

  @Test
  void theEndAssertsTheExitCodeAndTheLastWords() {
    send(0, "q");
    show(5, "Good bye");
    program.exited(ExitStatus.exited(3));

    assertThat(steps().get(1).assertions())
        .containsExactly(Assertion.exitCode(3), Assertion.screenContains("Good bye"));
  }

  @Test
  void aProgramThatWasStoppedIsTerminated() {
    person.signal(Signal.HUP);
    program.exited(ExitStatus.killedBy(Signal.HUP));

    assertThat(steps()).extracting(Step::action).containsExactly(Action.terminate());
  }

  private void show(long after, String output) {
    millis += after;
    program.output(Channel.STDOUT, Bytes.utf8(output.replace('^', '\033')));
  }

  private void send(long after, String keys) {
    millis += after;
    person.write(Bytes.utf8(keys.replace('^', '\033')));
  }

  /** Types keys that the program echoes. */
  private void type(long after, String keys) {
    for (int i = 0; i < keys.length(); i++) {
      send(i == 0 ? after : 120, keys.substring(i, i + 1));
      show(2, keys.substring(i, i + 1));
    }
  }

  private List<Step> steps() {
    return new StepWriter(log.finish(), UnaryOperator.identity(), Path.of("/home/my own notes"))
        .steps(log.exit());
  }

  /** Returns the actions before the one that ends the scenario. */
  private List<Action> actions() {
    program.exited(ExitStatus.exited(0));
    List<Step> steps = steps();
    return steps.subList(0, steps.size() - 1).stream().map(Step::action).toList();
  }

  private static Action waitFor(String text) {
    return Action.waitFor(Condition.screenContains(text));
  }

  private static Action pause(long millis) {
    return Action.pause(Duration.ofMillis(millis));
  }

  private Transport start(TransportListener listener) {
    program = listener;
    return new Transport() {
      @Override
      public InputMode write(Bytes data) {
        received.append(data.text());
        return InputMode.KEYS;
      }

      @Override
      public void sendEof() {}

      @Override
      public void resize(TerminalSize size) {}

      @Override
      public void signal(Signal signal) {}

      @Override
      public void close() {}
    };
  }

  private static final class Unheard implements TransportListener {
    @Override
    public void output(Channel channel, Bytes data) {}

    @Override
    public void exited(ExitStatus status) {}

    @Override
    public void failed(ReplayException failure) {}
  }
}
