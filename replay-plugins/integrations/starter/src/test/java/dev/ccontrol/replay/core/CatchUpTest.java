package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.session.Expect;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.session.Until;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.VerifyMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens between a tape and a real program that takes over from it or is held against it. */
class CatchUpTest {
  private static final Launch GREETER =
      sh("printf 'hello> '; while read w; do printf 'got %s\\nhello> ' \"$w\"; done");

  @TempDir Path temporary;
  private TapeFolder tapes;

  @BeforeEach
  void useAnEmptyFolder() {
    tapes = new TapeFolder(temporary);
  }

  private static Launch sh(String script) {
    return Launch.of("sh", "-c", script);
  }

  private static void talk(ReplayBuilder builder, Launch launch, Consumer<Session> caller) {
    try (Replay replay = builder.build();
        Session session = replay.spawn(launch)) {
      caller.accept(session);
    }
  }

  private static Consumer<Session> patient(String... words) {
    return session -> {
      session.expect("hello> ");
      for (String word : words) {
        session.sendLine(word);
        session.expect("hello> ");
      }
    };
  }

  private List<TapeReport> verify(VerifyMode mode) {
    try (Replay replay = tapes.builder().build()) {
      return replay.tapes().verify(List.of(), mode, report -> {});
    }
  }

  @Test
  void aWaitThatTheRecordingSkippedIsAMissAndNoTimeout() {
    Launch slow = sh("sleep 0.3; " + GREETER.args().get(1));
    Consumer<Session> hasty =
        session -> {
          session.sendLine("a");
          assertThat(session.expect("got a").text()).containsOnlyOnce("hello> ");
        };
    talk(tapes.builder(), slow, hasty);
    assertThatThrownBy(() -> talk(tapes.offline(), slow, patient("b")))
        .isInstanceOf(TapeMissException.class)
        .hasMessageContaining("without waiting");

    talk(tapes.builder(), slow, patient("b"));

    talk(tapes.offline(), slow, patient("b"));
    talk(tapes.offline(), slow, hasty);
  }

  @Test
  void aWaitThatRanOutWhileRecordingRunsOutOnReplay() {
    Consumer<Session> hasty =
        session -> {
          session.sendLine("a");
          session.sendEof();
          session.expectEof();
        };
    talk(tapes.builder(), Launch.of("sort"), hasty);
    Consumer<Session> waiting =
        session -> {
          assertThat(
                  session
                      .expect(List.of(Expect.text("?"), Expect.timeout()), Duration.ofMillis(50))
                      .isTimeout())
              .isTrue();
          hasty.accept(session);
        };

    talk(tapes.builder(), Launch.of("sort"), waiting);

    talk(tapes.offline(), Launch.of("sort"), waiting);
  }

  @Test
  void aCorrectedLineThatGoesLiveIsEchoedOnce() {
    talk(tapes.builder(), GREETER, patient("a"));

    talk(
        tapes.builder(),
        GREETER,
        session -> {
          session.expect("hello> ");
          "bx\177c\r".chars().forEach(key -> session.send(Character.toString(key)));
          assertThat(session.expect("hello> ").bytes().text()).isEqualTo("bx\b \bc\r\ngot bc\r\n");
        });
  }

  @Test
  void aLineThatEndedInCrLfIsSentAgainWithBoth() {
    // It answers only after the second line, whose echo would otherwise race with the answer.
    Launch pairs =
        sh(
            "printf 'hello> '; while read w && read x; do printf 'got [%s] [%s]\\nhello> ' \"$w\" \"$x\"; done");
    Consumer<Session> twoEnds =
        session -> {
          session.expect("hello> ");
          session.send("a\r\n");
          session.expect("got [a] []\nhello> ");
        };
    talk(tapes.builder(), pairs, twoEnds);

    talk(
        tapes.builder(),
        pairs,
        twoEnds.andThen(
            session -> {
              session.send("b\r\n");
              session.expect("got [b] []");
            }));
  }

  @Test
  void aSecretThatOnlyHiddenOutputIntroducesIsMaskedInTheBranch() throws IOException {
    Launch launch =
        sh(
            "t=Zq$$x7Lm2Pw9k; printf '%s=%s\\nhello> ' token $t; while read w; do [ $w = show ] && echo \"it is $t\"; printf 'hello> '; done");
    talk(tapes.builder(), launch, patient("a"));

    talk(tapes.builder(), launch, patient("a", "show"));

    for (Path file : tapes.files()) {
      assertThat(Files.readString(file)).doesNotContainPattern("Zq\\d+");
    }
  }

  @Test
  void whatStandsInThePlaceOfADeclaredSecretIsNeitherShownNorSaved() throws IOException {
    Path script = temporary.resolve("door");
    Files.writeString(script, "echo \"door ZZ-$$ opens\"; " + GREETER.args().get(1));
    // The script stands for a program that changes, so it must not be a file that the call names.
    Launch launch = Launch.of("sh", "-c", ". /$0", script.toString().substring(1));
    talk(tapes.builder().redact(Pattern.compile("ZZ-\\d+")), launch, patient("a"));
    assertThat(verify(VerifyMode.CHECK).get(0).outcome()).isEqualTo(TapeReport.Outcome.PASSED);

    Files.writeString(script, "echo \"the new door ZZ-$$ is shut\"; " + GREETER.args().get(1));
    talk(tapes.builder(), launch, patient("a", "b"));
    assertThat(tapes.onlyText()).contains("is shut").doesNotContain("ZZ-");
    Files.writeString(script, "echo \"the last door ZZ-$$ is shut\"; " + GREETER.args().get(1));
    List<TapeReport> reports = verify(VerifyMode.UPDATE);

    assertThat(tapes.log.toString()).doesNotContain("ZZ-");
    assertThat(reports.toString()).contains("is shut").doesNotContain("ZZ-");
    for (Path file : tapes.files()) {
      assertThat(Files.readString(file)).contains("is shut").doesNotContain("ZZ-");
    }
  }

  @Test
  void aPasswordSentAheadOfItsPromptIsMaskedAndOtherLinesAreNot() throws IOException {
    String password = "Zq8" + "x7Lm2Pw9k";
    Launch login =
        sh(
            "sleep 0.2; printf 'User: '; read u; printf '%sword: ' Pass; read p; echo; echo \"hi $u\"");
    for (Launch launch : List.of(login, login.withPipes())) {
      talk(
          tapes.builder(),
          launch,
          session -> {
            session.send("bob\n" + password + "\n");
            session.expectEof();
          });
      talk(
          tapes.offline(),
          launch,
          session -> {
            session.send("bob\nanother-one\n");
            assertThat(session.expectEof().text()).contains("hi bob");
          });
    }

    assertThat(tapes.files()).hasSize(2);
    for (Path file : tapes.files()) {
      assertThat(file + Files.readString(file))
          .doesNotContainIgnoringCase(password)
          .contains("hi bob");
    }
  }

  @Test
  void aPasswordThatAProgramReportsDoesNotMakeItsInputASecret() throws IOException {
    talk(
        tapes.builder(),
        sh("read a; read b; printf '%sword: none\\n' pass").withPipes(),
        session -> {
          session.send("open\nshow\n");
          session.expectEof();
        });

    assertThat(tapes.onlyText()).contains("open\\n", "show\\n");
  }

  @Test
  void aLargeInputWithManySecretsReplays() {
    String input =
        IntStream.range(0, 20_000)
            .mapToObj(i -> i % 4 == 0 ? "password=Zq8x7Lm2Pw" + i % 100 + "k\n" : i + "\n")
            .collect(Collectors.joining());
    Consumer<Session> counting =
        session -> {
          session.send(input);
          session.sendEof();
          assertThat(session.expectEof().text().strip()).isEqualTo("20000");
        };
    talk(tapes.builder(), Launch.of("wc", "-l").withPipes(), counting);

    talk(tapes.offline(), Launch.of("wc", "-l").withPipes(), counting);
  }

  /** The answer to count is a number, the answer to list has no prompt after it and only grows. */
  @ParameterizedTest
  @CsvSource({"count, true, 0", "count, false, 0", "list, true, rows", "list, false, rows"})
  void goingLiveStopsAtAStaleAnswerBeforeTheNextInput(
      String question, boolean terminal, String answer) throws IOException {
    Path rows = Files.createFile(temporary.resolve("rows"));
    Launch ledger =
        sh("printf '> '; while read c; do case $c in count) wc -l <rows; printf '> ';; list) echo rows; cat rows;;"
                + " insert) echo row >>rows; echo done;; *) echo other;; esac; done")
            .withCwd(temporary);
    Launch launch = terminal ? ledger : ledger.withPipes();
    Consumer<Session> inserting =
        session -> {
          session.expect("> ");
          session.sendLine(question);
          session.expect(question.equals("count") ? answer + "\n> " : answer + "\n");
          session.sendLine("insert");
          session.expect("done\n");
        };
    talk(tapes.builder(), launch, inserting);
    String before = tapes.onlyText();
    assertThatThrownBy(
            () ->
                talk(
                    tapes.builder(),
                    launch,
                    inserting
                        .andThen(session -> session.sendLine("more"))
                        .andThen(session -> session.expect("other"))))
        .hasMessageContainingAll("E_REPLAY_MISMATCH", "input 1", "--catch-up force");
    assertThat(rows).hasContent("row");
    assertThat(tapes.onlyText()).isEqualTo(before);
  }

  @Test
  void anotherBannerTimeOrProcessIdDoesNotStopACatchUp() {
    Launch launch =
        sh(
            "printf 'run %s\\nhello> ' $$; while read w; do printf 'pid %s at %s\\nhello> ' $$ $(date +%T.%N); done");
    talk(tapes.builder(), launch, patient("a"));
    talk(tapes.builder(), launch, patient("a", "b"));
    talk(tapes.offline(), launch, patient("a", "b"));
  }

  @Test
  void aQuestionAtStartUpIsNoBanner() throws IOException {
    Path files = Files.writeString(temporary.resolve("files"), "junk");
    Launch cleaner =
        sh("printf 'Remove %s? ' \"$(cat files)\"; read a; [ $a = y ] && rm files; echo bye")
            .withCwd(temporary);
    Function<String, Consumer<Session>> answering =
        answer ->
            session -> {
              session.expect("? ");
              session.sendLine(answer);
              session.expect("bye");
            };
    talk(tapes.builder(), cleaner, answering.apply("n"));
    Files.writeString(files, "junk thesis");
    assertThatThrownBy(() -> talk(tapes.builder(), cleaner, answering.apply("y")))
        .hasMessageContainingAll("E_REPLAY_MISMATCH", "thesis");
    assertThat(files).exists();
  }

  @Test
  void linesThatWereReadTogetherAreNotSentPastAStaleAnswer() {
    Launch sqlite =
        Launch.of(
                Prerequisites.program("sqlite3").toString(),
                "-cmd",
                "create table if not exists t(x)",
                "rows.db")
            .withPipes()
            .withCwd(temporary);
    Function<String, Consumer<Session>> sending =
        more ->
            session -> {
              session.send("select count(*) from t;\ninsert into t values(1);\n" + more);
              session.sendEof();
              session.expectEof();
            };
    talk(tapes.builder(), sqlite, sending.apply(""));
    assertThatThrownBy(() -> talk(tapes.builder(), sqlite, sending.apply("select 5;\n")))
        .hasMessageContaining("E_REPLAY_MISMATCH");
    talk(
        Replay.builder(),
        sqlite,
        session -> {
          session.sendLine("select count(*) from t;");
          session.sendEof();
          assertThat(session.expectEof().text()).isEqualTo("1\n");
        });
  }

  @Test
  void aFullScreenProgramIsComparedByWhatItShows() throws IOException {
    Path file = Files.writeString(temporary.resolve("notes"), "first\n");
    Launch vim =
        Launch.of(Prerequisites.program("vim").toString(), "--clean", "-n", "notes")
            .withCwd(temporary)
            .withEnv("TERM", "xterm");
    Function<List<String>, Consumer<Session>> adding =
        words ->
            session -> {
              session.waitFor(Until.text("first"));
              for (String word : words) {
                session.send("o" + word);
                session.waitFor(Until.text(word));
                session.press("Escape");
              }
              session.send(":q!\r");
              session.awaitExit();
            };
    talk(tapes.builder().ignoreFiles("notes"), vim, adding.apply(List.of("hello", "world")));
    talk(
        tapes.builder().ignoreFiles("notes"),
        vim,
        adding.apply(List.of("hello", "world", "third")));
    Files.writeString(file, "other\n");
    assertThatThrownBy(
            () -> talk(tapes.builder().ignoreFiles("notes"), vim, adding.apply(List.of("fourth"))))
        .hasMessageContainingAll("E_REPLAY_MISMATCH", "first", "other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.tmp\nthesis\n", "a.tmp thesis\n"})
  void aScreenThatHasGainedTextIsAnotherAnswer(String listing) throws IOException {
    Path files = Files.writeString(temporary.resolve("files"), "a.tmp\n");
    Launch menu =
        sh("printf '\\033[?1049h%s' \"$(cat files)\"; read key; [ $key = D ] && rm files; exit 0")
            .withCwd(temporary);
    Function<String, Consumer<Session>> pressing =
        key ->
            session -> {
              session.waitFor(Until.text("a.tmp"));
              session.sendLine(key);
              session.awaitExit();
            };
    talk(tapes.builder(), menu, pressing.apply("q"));
    Files.writeString(files, listing);
    assertThatThrownBy(() -> talk(tapes.builder(), menu, pressing.apply("D")))
        .hasMessageContainingAll("E_REPLAY_MISMATCH", "thesis");
    assertThat(files).exists();
  }
}
