package dev.ccontrol.replay.core;

import static dev.ccontrol.replay.core.Script.PIPES;
import static dev.ccontrol.replay.core.Script.PTY;
import static dev.ccontrol.replay.core.Script.missOf;
import static dev.ccontrol.replay.core.Script.play;
import static dev.ccontrol.replay.core.Script.startingWith;
import static dev.ccontrol.replay.core.Script.unconfigured;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.error.TapeMissException.Kind;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.log.LogEvent;
import dev.ccontrol.replay.match.MatchResult;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputMatchingTest {
  private static final Tape COUNTING =
      startingWith("> ")
          .line("count", "0\r\n> ")
          .line("insert", "> ")
          .line("count", "1\r\n> ")
          .cutAfter(5);

  private final List<LogEvent> log = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"count\r", "count\n", "count\r\n", "coux\u007fnt\r", "cou世\bnt\r"})
  void aLineMatchesWhateverEndsOrCorrectsIt(String keys) {
    assertThat(play(COUNTING).send(keys, "insert\r").out())
        .isEqualTo("> count\r\n0\r\n> insert\r\n> ");
  }

  @Test
  void keysAreEchoedAsTheyAreTypedAndErased() {
    Tap tap = play(COUNTING).type("cox");
    assertThat(tap.out()).isEqualTo("> cox");
    assertThat(tap.type("\u007funt\r").out()).isEqualTo("> cox\b \bunt\r\n0\r\n> ");
  }

  @Test
  void anEchoInsideTheOutputIsReleasedKeyByKey() {
    Tape wrapped =
        startingWith("> ").then(new Input.Line("abcd", Echo.IN_OUTPUT), "ab \rcd\r\nok").exit(0);
    Tap tap = play(wrapped).type("abc");
    assertThat(tap.out()).isEqualTo("> ab \rc");
    assertThat(tap.type("d\r").out()).isEqualTo("> ab \rcd\r\nok");
  }

  @Property(tries = 300, seed = "20260105")
  void howInputIsCutNeverChangesTheMatch(@ForAll long seed) {
    var random = new Random(seed);
    boolean terminal = random.nextBoolean();
    List<String> words = List.of("a", "ab", "世界", "b", "");
    var tapes = new ArrayList<Tape>();
    String keys = "";
    String expected = "";
    for (int t = 0; t < 3; t++) {
      Script script = startingWith("$");
      keys = "";
      expected = "$";
      for (int i = random.nextInt(5); i >= 0; i--) {
        String word = words.get(random.nextInt(words.size()));
        boolean raw = random.nextInt(3) == 0;
        keys += raw ? "\u001b" + word + "~" : word + (terminal ? "\r" : "\n");
        String answer = "<" + keys.hashCode() + ">";
        expected += (raw || !terminal ? "" : word + "\r\n") + answer;
        script =
            raw
                ? script.raw("\u001b" + word + "~", answer)
                : script.then(new Input.Line(word, terminal ? Echo.FULL : Echo.NONE), answer);
      }
      tapes.add(script.cutAfter(1));
    }
    Tap tap = play(unconfigured(), terminal ? PTY : PIPES, tapes.toArray(new Tape[0]));
    Bytes all = Bytes.utf8(keys);
    for (int at = 0; at < all.length(); ) {
      int end = Math.min(all.length(), at + 1 + random.nextInt(6));
      tap.transport.write(all.slice(at, end));
      at = end;
    }
    assertThat(tap.out()).isEqualTo(expected);
  }

  @Test
  void tapesThatCutTheSameKeysDifferentlyBothReplay() {
    Tape completed =
        startingWith("> ")
            .then(new Input.Raw(Bytes.utf8("se"), Echo.FULL), "")
            .raw("\t", "lect ")
            .cutAfter(1);
    Tape typedOut = startingWith("> ").line("set", "done").cutAfter(1);
    assertThat(play(completed, typedOut).type("se\t").out()).isEqualTo("> select ");
    assertThat(play(completed, typedOut).type("set\r").out()).isEqualTo("> set\r\ndone");
    assertThat(play(typedOut, completed).send("set\r").out()).isEqualTo("> set\r\ndone");
    assertThat(play(typedOut, completed).type("se\t").out()).isEqualTo("> select ");
  }

  @Test
  void onPipesALongerInputDoesNotRepeatTheShorterOnesOutput() {
    Tape one = startingWith("").raw("a\n", "A\n").then(new Input.Eof(), "").exit(0);
    Tape two = startingWith("").raw("a\nb\n", "A\nB\n").then(new Input.Eof(), "").exit(2);
    Tap tap = play(unconfigured(), PIPES, one, two).send("a\nb\n").eof();
    assertThat(tap.out()).isEqualTo("A\nB\n");
    assertThat(tap.awaitExit().code()).isEqualTo(2);
  }

  @Test
  void pipesMatchByteForByte() {
    Tape tape = startingWith("").then(new Input.Line("a", Echo.NONE), "ok").exit(0);
    assertThat(missOf(() -> play(unconfigured(), PIPES, tape).send("a\r\n")).kind())
        .isEqualTo(Kind.NEVER_RECORDED);
  }

  @Test
  void rawInputMissesAtTheFirstDifferingByteAndALineAtItsEnd() {
    Tap raw = play(startingWith("").raw("\u001b[A", "up").exit(0)).send("\u001b");
    missOf(() -> raw.send("O"));
    Tap line = play(COUNTING).send("nonsense");
    missOf(() -> line.send("\r"));
  }

  @Test
  void aWaitWithUnmatchedInputPendingIsAMissButAPauseIsNot() {
    Tap tap = play(COUNTING).send("cou");
    assertThat(tap.waits().pausing(Duration.ofMillis(50))).isFalse();
    assertThat(missOf(() -> tap.waits().awaiting(Duration.ofSeconds(1))))
        .hasMessageContaining("only the start of the recorded input");
  }

  @Test
  void aCutTapeAnswersOnlyWaitsAsLongAsTheRecordedOne() {
    Tap tap = play(startingWith("> ").cutAfter(300));
    assertThat(tap.waits().awaiting(Duration.ofMillis(200))).isFalse();
    assertThat(missOf(() -> tap.waits().awaiting(Duration.ofMillis(200))).kind())
        .isEqualTo(Kind.TAPE_ENDS);
  }

  @Test
  void aCutTapeGivesWayToOneThatSaysMore() {
    Tape cut = startingWith("> ").line("a", "par").cutAfter(0);
    Tape whole = startingWith("> ").line("a", "partial\r\n").exit(4);
    Tap tap = play(cut, whole).send("a\r");
    assertThat(tap.out()).isEqualTo("> a\r\npartial\r\n");
    assertThat(tap.awaitExit().code()).isEqualTo(4);
  }

  @Test
  void theCursorPrefersTheTapeWhoseOutputItHasPlayed() {
    Tape first = startingWith("v1> ").line("a", "v1> ").cutAfter(1);
    Tape otherBanner = startingWith("v2> ").line("b", "from v2").cutAfter(1);
    Tape sameBanner = startingWith("v1> ").line("b", "from v1").cutAfter(1);
    assertThat(
            play(unconfigured().log(log::add), PTY, first, otherBanner, sameBanner)
                .send("b\r")
                .out())
        .endsWith("from v1");

    assertThat(play(unconfigured().log(log::add), PTY, first, otherBanner).send("b\r").out())
        .isEqualTo("v1> b\r\nfrom v2");
  }

  @Test
  void aTapeRecordedAtAnotherPromptIsAMissUnlessARegexOrMatcherAcceptsIt() {
    Tape first = startingWith("db1> ").line("a", "db1> ").cutAfter(1);
    Script second =
        startingWith("db2> ")
            .line("b", "B")
            .last(exchange -> exchange.withPre(Precondition.prompt("db2> ")));
    Tape literal = second.cutAfter(1);
    assertThat(missOf(() -> play(first, literal).send("b\r")))
        .hasMessageContaining("differs in prompt");
    assertThat(
            play(
                    unconfigured().promptMatcher((recorded, shown, context) -> MatchResult.match()),
                    PTY,
                    first,
                    literal)
                .send("b\r")
                .out())
        .endsWith("B");
    Tape regex =
        second
            .last(exchange -> exchange.withPre(new Precondition(null, "^db\\d> $", null)))
            .cutAfter(1);
    assertThat(play(first, regex).send("b\r").out()).endsWith("B");
  }

  @Test
  void aMissShowsTheNearestInputAndWhereItDiffers() {
    Tape users = startingWith("> ").line("select count(*) from users;", "2").cutAfter(1);
    Tape other = startingWith("> ").line("drop table t;", "").cutAfter(1);
    TapeMissException miss = missOf(() -> play(other, users).send("select count(*) from user;\r"));
    assertThat(miss.nearestTape()).contains("#2");
    assertThat(miss)
        .hasMessage(
            """
            E_TAPE_MISS: input 1 of this prog session was never recorded. The nearest is #2, exchange 1, which differs in input:
              recorded  "select count(*) from users;\\r"
              received  "select count(*) from user;\\r"
                                                  ^
            Send the recorded input, or edit it in the tape.
            Recording is disabled. If it is intended, record it with --record new (RecordMode.NEW, CCONTROL_RECORD=new).""");
  }

  @Test
  void aMissTellsOutOfOrderFromTheEndOfTheTape() {
    assertThat(missOf(() -> play(COUNTING).send("insert\r")))
        .hasMessageContaining("later in the conversation")
        .hasMessageContaining("--match-order any");
    assertThat(missOf(() -> play(COUNTING).send("count\r", "count\r")))
        .hasMessageContaining("earlier in the conversation");
    assertThat(missOf(() -> play(COUNTING).send("count\r", "insert\r", "count\r", "more\r")).kind())
        .isEqualTo(Kind.TAPE_ENDS);
  }

  @Test
  void anEarlyEndOfInputIsNotTakenForAnotherOrder() {
    Tape tape = startingWith("> ").line("a", "> ").then(new Input.Eof(), "").exit(0);
    assertThat(missOf(() -> play(tape).eof()).kind()).isEqualTo(Kind.NEVER_RECORDED);
  }

  @Test
  void inputPastTheEndIsShownOnlyAtAPromptThatIsKnownNotToHideIt() {
    Tape tape = startingWith("> ").line("login", "code> ").cutAfter(1);
    assertThat(missOf(() -> play(tape).send("login\r", "491852\r")))
        .hasMessageContaining("the tape ends here")
        .hasMessageNotContaining("491852");
    assertThat(missOf(() -> play(COUNTING).send("count\r", "insert\r", "count\r", "more\r")))
        .hasMessageContaining("received  \"more");
  }

  @Test
  void aMissStaysAMiss() {
    Tap tap = play(COUNTING);
    TapeMissException miss = missOf(() -> tap.send("other\r"));
    assertThat(missOf(() -> tap.send("count\r"))).isSameAs(miss);
  }

  @Test
  void anyOrderLooksInputsUpAnywhere() {
    Tape tape = startingWith("> ").line("a", "A> ").line("b", "B> ").line("q", "").exit(3);
    Tap tap =
        play(unconfigured().matchOrder(MatchOrder.ANY), PTY, tape).send("b\r", "a\r", "b\r", "q\r");
    assertThat(tap.out()).isEqualTo("> b\r\nB> a\r\nA> b\r\nB> q\r\n");
    assertThat(tap.awaitExit().code()).isEqualTo(3);
  }

  @Test
  void looseRulesAcceptOtherInputAndEchoWhatWasSent() {
    Tape tape = startingWith("").line("get 2024-01-02T03:04:05Z", "found").exit(0);
    assertThat(
            play(unconfigured().normalize("timestamps"), PTY, tape)
                .send("get 2030-06-07T08:09:10Z\r")
                .out())
        .isEqualTo("get 2030-06-07T08:09:10Z\r\nfound");
    assertThat(
            play(unconfigured().normalize(Pattern.compile("20.*")), PTY, tape)
                .send("get 20\r")
                .out())
        .endsWith("found");
    assertThat(
            play(unconfigured().stdinMatcher("whitespace"), PTY, tape)
                .send("get   2024-01-02T03:04:05Z \r")
                .out())
        .endsWith("found");
    assertThat(play(unconfigured().ignoreStdin(true), PTY, tape).send("anything\r").out())
        .endsWith("found");
    assertThat(missOf(() -> play(tape).send("get 2030-06-07T08:09:10Z\r")))
        .hasMessageContaining("--normalize");
  }

  @Test
  void theJsonMatcherTakesABlockOnPipes() {
    Tape tape =
        startingWith("")
            .then(new Input.Line("{\"a\":1,\"b\":2}", Echo.NONE), "")
            .then(new Input.Eof(), "ok")
            .exit(0);
    assertThat(
            play(unconfigured().stdinMatcher("json"), PIPES, tape)
                .send("{\n \"b\": 2,\n", " \"a\": 1\n}")
                .eof()
                .out())
        .isEqualTo("ok");
    missOf(() -> play(unconfigured().stdinMatcher("json"), PIPES, tape).send("{\"a\":2}\n").eof());
  }

  @Test
  void ignoredStdinOnPipesMayBeOfAnyLength() {
    Tape tape =
        startingWith("").raw("a\nb\n", "1").raw("c\nd\n", "2").then(new Input.Eof(), "3").exit(0);
    assertThat(play(unconfigured().ignoreStdin(true), PIPES, tape).eof().out()).isEqualTo("123");
    assertThat(
            play(unconfigured().ignoreStdin(true), PIPES, tape)
                .send("x\n", "y\n", "z\n", "w")
                .eof()
                .out())
        .isEqualTo("123");
  }

  @Test
  void aCustomMatcherIsNotAskedAboutAnExactMatchAndItsReasonIsShown() {
    var asked = new AtomicInteger();
    ReplayBuilder builder =
        unconfigured()
            .stdinMatcher(
                (recorded, received, context) -> {
                  asked.incrementAndGet();
                  return MatchResult.of(
                      recorded.equalsIgnoreCase(received), "they differ in more than case");
                });
    Tap tap = play(builder, PTY, COUNTING).send("count\r");
    assertThat(asked).hasValue(0);
    tap.send("INSERT\r");
    assertThat(missOf(() -> tap.send("other\r")))
        .hasMessageContaining("they differ in more than case");
  }

  @Test
  void theStateHashChoosesBetweenTapes() {
    Function<String, Tape> inState =
        state ->
            startingWith("")
                .line("get", state)
                .last(exchange -> exchange.withPre(new Precondition(null, null, state)))
                .exit(0);
    Function<String, Tap> session =
        state ->
            play(
                unconfigured()
                    .attribute("state", state)
                    .stateHash(context -> (String) context.attributes().get("state")),
                PTY,
                inState.apply("one"),
                inState.apply("two"));
    assertThat(session.apply("two").send("get\r").out()).endsWith("two");
    assertThat(missOf(() -> session.apply("three").send("get\r")).kind())
        .isEqualTo(Kind.OTHER_STATE);
  }

  @Test
  void requireCompleteFailsASessionThatStopsEarly() {
    assertThat(
            missOf(
                play(unconfigured().requireComplete(true), PTY, COUNTING).send("count\r")::close))
        .hasMessageContaining("2 recorded exchanges unplayed");
    Tape shorter = startingWith("> ").line("count", "0\r\n> ").cutAfter(1);
    play(unconfigured().requireComplete(true), PTY, COUNTING, shorter).send("count\r").close();
  }

  @Test
  void aSecretBindsOneValuePerSession() {
    Tape tape =
        startingWith("{{secret:1}} ")
            .line("login {{secret:1}}", "hi {{secret:1}} ")
            .line("again {{secret:1}}", "ok")
            .exit(0);
    assertThat(play(tape).send("login abc\r", "again abc\r").out())
        .isEqualTo("FakeSecretValue000000001 login abc\r\nhi abc again abc\r\nok");
    missOf(() -> play(tape).send("login abc; drop\r"));
    assertThat(
            missOf(() -> play(tape).send("login firstvalue\r", "again othervalue\r")).getMessage())
        .doesNotContain("firstvalue", "othervalue");
  }

  @Test
  void aSecretInRawInputIsAWildcardToo() {
    Tape tape = startingWith("").raw("user=a\npass={{secret:1}}\n\n", "as {{secret:1}}").exit(0);
    assertThat(play(unconfigured(), PIPES, tape).type("user=a\npass=xyz\n\n").out())
        .isEqualTo("as xyz");
    missOf(() -> play(unconfigured(), PIPES, tape).send("user=b"));
  }

  @Test
  void tagsThatDisagreeMustBeAskedFor() {
    BiFunction<String, String, Tape> asked =
        (tag, input) ->
            startingWith("server " + tag + "\r\n> ")
                .then(new Input.Line(input, Echo.NONE), "in " + tag)
                .meta(meta -> meta.tag(tag))
                .exit(0);
    Tape[] tapes = {asked.apply("a", "count"), asked.apply("b", "count"), asked.apply("a", "list")};

    assertThat(play(tapes).send("list\r").out()).endsWith("in a");
    assertThat(missOf(() -> play(tapes).send("count\r")))
        .hasMessageContaining("--tag a or --tag b");
    assertThat(play(unconfigured().tag("b"), PTY, tapes).send("count\r").out()).endsWith("in b");

    Function<String, Tape> printing = tag -> startingWith(tag).meta(meta -> meta.tag(tag)).exit(0);
    assertThat(missOf(() -> play(printing.apply("a"), printing.apply("b"))).kind())
        .isEqualTo(Kind.AMBIGUOUS);
  }

  @Test
  void tapesThatOnlyAMaskedSecretTellsApartAreAnErrorUnlessTagged() {
    Function<String, Script> login =
        answer ->
            startingWith("Password: ")
                .then(new Input.Line("{{secret:1}}", Echo.NONE), answer)
                .meta(
                    meta ->
                        meta.redacted(
                            List.of(new MaskedSecret(1, "password-prompt", null, false))));
    Tape right = login.apply("Welcome").exit(0);
    assertThat(missOf(() -> play(right, login.apply("Denied").exit(1)).send("pw\r")).kind())
        .isEqualTo(Kind.AMBIGUOUS);

    Tape wrong = login.apply("Denied").meta(meta -> meta.tag("wrong")).exit(1);
    assertThat(play(wrong, right).send("pw\r").out()).endsWith("Welcome");
    assertThat(play(unconfigured().tag("wrong"), PTY, wrong, right).send("pw\r").out())
        .endsWith("Denied");
    assertThat(missOf(() -> play(wrong))).hasMessageContaining("--tag wrong");
  }

  @Test
  void aResizeThatOnlyOneSideHasWarnsUnlessTheScreenIsRead() {
    Tape resized =
        startingWith("> ")
            .then(new Input.Resize(new TerminalSize(30, 100)), "")
            .line("a", "A")
            .exit(0);
    assertThat(play(resized).send("a\r").out()).endsWith("A");
    Tap tap = play(unconfigured().log(log::add), PTY, COUNTING);
    tap.transport.resize(new TerminalSize(10, 10));
    assertThat(log).anyMatch(event -> event.event().equals("size"));
    tap.waits().screenInUse();
    missOf(() -> tap.transport.resize(new TerminalSize(11, 11)));
  }

  @Test
  void aTerminalsRepliesAreNotInput() {
    Tape tape = startingWith("\u001b[6n\u001b[c> ").line("a", "A").exit(0);
    assertThat(play(tape).send("\u001b[1;1R", "a\u001b[?62;22c", "\r").out()).endsWith("> a\r\nA");
  }

  @Test
  void theEndOfInputAndASignalReplayInEitherOrder(@TempDir Path temporary) throws IOException {
    var tapes = new TapeFolder(temporary);
    String eof = "{input: {kind: 'eof'}, %s},";
    String term = "{input: {kind: 'signal', signal: 'TERM'}, %s},";
    String end = "output: {chunks: [{dataText: 'bye'}]}, exit: {code: 0}";
    for (String exchanges :
        List.of(eof.formatted("") + term.formatted(end), term.formatted("") + eof.formatted(end))) {
      tapes.write(
          "job/a.json5",
          "{formatVersion: 1, meta: {program: 'job', kind: 'pipes'}, exchanges: [{},"
              + exchanges
              + "]}");
      for (boolean eofFirst : List.of(true, false)) {
        try (Replay replay = tapes.offline().build();
            Session job = replay.spawn(Launch.of("job").withPipes())) {
          if (eofFirst) {
            job.sendEof();
          }
          job.signal(Signal.TERM);
          if (!eofFirst && job.isAlive()) {
            job.sendEof();
          }
          assertThat(job.expectEof().text()).isEqualTo("bye");
        }
      }
    }
    try (Replay replay = tapes.offline().build();
        Session job = replay.spawn(Launch.of("job").withPipes())) {
      job.sendEof();
      assertThatThrownBy(job::awaitExit).hasMessageContainingAll("E_TAPE_MISS", "SIGTERM");
    }
  }

  @Test
  void aReplayWantsNoMoreInputThanWasRead() {
    Tap tap = play(unconfigured(), PIPES, startingWith("").raw("ab\ncd\n", "x").exit(0));
    assertThat(tap.streams().inputWanted()).isEqualTo(6);
    assertThat(tap.send("ab\n").streams().inputWanted()).isEqualTo(3);
    assertThat(tap.send("cd\n").streams().inputWanted()).isZero();
  }
}
