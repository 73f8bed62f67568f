package dev.ccontrol.replay.core;

import static dev.ccontrol.replay.fake.FakeProgram.printing;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cast.CastVersion;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.fake.FakeProgram;
import dev.ccontrol.replay.fake.FakePrograms;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.store.TapeProblem;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.tools.TapeListing;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import dev.ccontrol.replay.tools.TapeTools;
import dev.ccontrol.replay.tools.VerifyMode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TapeToolsTest {
  private static final List<String> ALL = List.of();
  private static final String NOTE = "// reviewed\n";

  @TempDir Path temporary;
  private final FakePrograms programs = new FakePrograms();
  private TapeFolder tapes;

  @BeforeEach
  void useAnEmptyFolder() {
    tapes = new TapeFolder(temporary, programs);
  }

  private TapeTools tools() {
    return tapes.builder().build().tapes();
  }

  private static String run(ReplayBuilder builder, Launch launch, String... input) {
    try (Replay replay = builder.build();
        Tap tap = new Tap(replay::open, launch.withPipes())) {
      tap.send(input).eof().awaitExit();
      return tap.out();
    }
  }

  private Launch script(String name, FakeProgram program) {
    return Launch.of(programs.install(name, program)).withCwd(temporary);
  }

  private static List<Outcome> outcomes(List<TapeReport> reports) {
    return reports.stream().map(TapeReport::outcome).toList();
  }

  private static List<TapeReport> verify(ReplayBuilder builder, VerifyMode mode) {
    return builder.build().tapes().verify(ALL, mode, report -> {});
  }

  private void annotate(Path tape) throws IOException {
    Files.writeString(
        tape,
        NOTE
            + Files.readString(tape).replace("formatVersion: 2,", "formatVersion: 2, ticket: 12,"));
  }

  private static String handWritten(String program, String exchanges) {
    return "{formatVersion: 1, meta: {program: '"
        + program
        + "', kind: 'pipes'}, exchanges: ["
        + exchanges
        + "]}";
  }

  private static String line(String input, String output, String more) {
    return "{input: {kind: 'line', dataText: '"
        + input
        + "'}, output: {chunks: [{dataText: '"
        + output
        + "'}]}, "
        + more
        + "},";
  }

  @Test
  void verifyShowsDriftAndUpdateRecordsOnlyThatTapeAgain() throws IOException {
    run(
        tapes.builder(),
        script(
            "a.sh", printing("same").then(process -> process.println("old " + process.readLine()))),
        "in\n");
    run(tapes.builder(), script("b.sh", printing("other")));
    annotate(tapes.files().get(0));
    String other = Files.readString(tapes.files().get(1));
    assertThat(outcomes(verify(tapes.builder(), VerifyMode.CHECK)))
        .containsExactly(Outcome.PASSED, Outcome.PASSED);

    Launch changed =
        script(
            "a.sh",
            printing("same")
                .then(process -> process.println("new " + process.readLine()))
                .then(process -> process.setExitCode(2)));
    assertThat(verify(tapes.builder(), VerifyMode.CHECK).get(0).detail())
        .contains("-old in\\n", "+new in\\n", "+[exit code 2]");
    assertThat(outcomes(verify(tapes.builder(), VerifyMode.UPDATE)))
        .containsExactly(Outcome.REWRITTEN, Outcome.PASSED);
    assertThat(outcomes(verify(tapes.builder(), VerifyMode.CHECK))).containsOnly(Outcome.PASSED);
    assertThat(tapes.files().get(0)).content().contains(NOTE, "ticket: 12");
    assertThat(tapes.files().get(1)).content().isEqualTo(other);
    assertThat(run(tapes.offline(), changed, "in\n")).isEqualTo("same\nnew in\n");
  }

  @Test
  void verifySaysWhenItComparedOnlyAPartOfATape() throws IOException {
    programs.install(
        "cat",
        process -> {
          process.print("a line that the tape lacks\na banner");
          FakePrograms.CAT.run(process);
        });
    String answer = line("a", "a\\n", "");
    tapes.write(
        "cat/a.json5",
        handWritten("cat", "{output: {chunks: [{dataText: 'a banner'}]}}," + answer));
    assertThat(verify(tapes.builder(), VerifyMode.CHECK))
        .containsExactly(
            new TapeReport(
                "cat/a.json5",
                Outcome.PASSED,
                "ccontrol did not record it, so only the text after each input was compared"));
  }

  @Test
  void aDryRunStartsNothingAndAMissingProgramFails() throws IOException {
    tapes.write("gone/a.json5", handWritten("no-such-program", "{exit: {code: 0}}"));
    assertThat(verify(tapes.offline(), VerifyMode.DRY_RUN))
        .containsExactly(new TapeReport("gone/a.json5", Outcome.WOULD_RUN, "no-such-program"));
    assertThat(outcomes(verify(tapes.builder(), VerifyMode.CHECK))).containsExactly(Outcome.FAILED);
  }

  @Test
  void aTapeWhoseSecretIsNotSuppliedIsSkippedAndNeverPassed() throws IOException {
    String value = "Vb7" + "qLx92" + "Tz";
    run(
        tapes.builder().secret(value),
        script("login.sh", process -> process.println(process.readLine().length() + " letters")),
        value + "\n");
    assertThat(verify(tapes.builder(), VerifyMode.CHECK))
        .singleElement()
        .satisfies(
            report -> {
              assertThat(report.outcome()).isEqualTo(Outcome.SKIPPED);
              assertThat(report.detail()).contains("CCONTROL_SECRET_1");
            });
    assertThat(
            outcomes(
                verify(
                    tapes.builder().environment(Map.of("CCONTROL_SECRET_1", value)),
                    VerifyMode.CHECK)))
        .containsExactly(Outcome.PASSED);
  }

  @Test
  void redactFindsThenMasksAndTheTapeStillPlays() throws IOException {
    String value = "q7w" + "x3k9v2" + "m8z";
    Launch echo = Launch.of("echo", "--password", value);
    run(tapes.builder().redact(false), echo);
    annotate(tapes.onlyFile());
    assertThat(outcomes(tools().redact(ALL, false))).containsExactly(Outcome.SECRET);
    assertThat(tapes.onlyText()).contains(value);

    assertThat(outcomes(tools().redact(ALL, true))).containsExactly(Outcome.REWRITTEN);
    assertThat(tapes.onlyFile() + tapes.onlyText())
        .contains(NOTE, "ticket: 12")
        .doesNotContain(value);
    assertThat(outcomes(tools().redact(ALL, false))).containsExactly(Outcome.UNCHANGED);
    assertThat(run(tapes.offline(), echo)).isEqualTo("--password " + value + "\n");
  }

  @Test
  void pruneMergesUsageFromSeveralRunsAndRefusesWithoutAny() throws IOException {
    Path usage = temporary.resolve("usage");
    List.of("a", "b", "c").forEach(word -> run(tapes.builder(), Launch.of("echo", word)));
    run(tapes.builder().tapes(temporary.resolve("elsewhere")).usage(usage), Launch.of("true"));
    assertThatThrownBy(() -> tools().prune(ALL, List.of(usage), true))
        .hasMessageContaining("no usage data");

    run(tapes.offline().usage(usage.resolve("shard-1")), Launch.of("echo", "a"));
    run(tapes.offline().usage(usage.resolve("shard-2")), Launch.of("echo", "b"));
    run(
        tapes.builder().clock(Clock.offset(Clock.systemUTC(), Duration.ofHours(1))),
        Launch.of("echo", "d"));
    assertThat(outcomes(tools().prune(ALL, List.of(usage), false)))
        .containsExactly(Outcome.UNUSED, Outcome.SKIPPED);
    assertThat(tapes.files()).hasSize(4);
    assertThat(tools().prune(ALL, List.of(usage), true).get(0).id()).startsWith("echo/c-");
    assertThat(tapes.files()).hasSize(3);
  }

  @Test
  void pruneDoesNotTakeTheUsageOfAnotherProjectsStoreOfTheSameName() throws IOException {
    run(tapes.builder(), Launch.of("echo", "a"));
    run(
        tapes.builder().tapes(temporary.resolve("other/tapes")).usage(temporary.resolve("usage")),
        Launch.of("true"));
    try (Stream<Path> files = Files.list(temporary.resolve("usage"))) {
      Path file = files.findFirst().orElseThrow();
      Files.writeString(
          file, Files.readString(file).replace(temporary.toRealPath() + "/other/", ""));
    }

    assertThatThrownBy(() -> tools().prune(ALL, List.of(temporary.resolve("usage")), true))
        .hasMessageContaining("no usage data");
    assertThat(tapes.files()).hasSize(1);
  }

  @Test
  void minimizeRemovesOnlyPlainPrefixesAndChangesNoReplayedByte() throws IOException {
    String start =
        "{output: {chunks: [{delay_ms: 5, dataText: 'x'}, {delay_ms: 9, dataText: 'y'}]}},";
    tapes.write("p/1-prefix.json5", handWritten("p", start + line("a", "A", "cut: true")));
    tapes.write(
        "p/2-commented.json5", NOTE + handWritten("p", start + line("a", "A", "cut: true")));
    tapes.write(
        "p/3-long.json5",
        handWritten(
            "p", start + line("a", "A", "") + line("b", "B", "exit: {code: 0}, dur_ms: 7")));
    tapes.write(
        "p/4-scoped.json5",
        handWritten("p", start + line("a", "A", "cut: true"))
            .replace("kind: 'pipes'", "kind: 'pipes', scope: 's', call: 1"));
    assertThat(outcomes(tools().minimize(ALL)))
        .containsExactly(Outcome.REMOVED, Outcome.REWRITTEN, Outcome.REWRITTEN, Outcome.REWRITTEN);
    assertThat(tapes.root.resolve("p/2-commented.json5")).content().contains(NOTE);
    assertThat(tapes.root.resolve("p/3-long.json5"))
        .content()
        .contains("\"xy\"")
        .doesNotContain("delay_ms: 5", "dur_ms");
    assertThat(run(tapes.offline(), Launch.of("p"), "a\n", "b\n")).isEqualTo("xyAB");
    assertThat(outcomes(tools().minimize(ALL))).containsOnly(Outcome.UNCHANGED);
  }

  @Test
  void migratedTapesAreStrictlyValidAndPlayAsBefore() throws IOException {
    TapeTools foreign =
        tapes.builder().tapes(Prerequisites.sharedData("tapes-python")).build().tapes();
    foreign.copy(ALL, tapes.root.toString(), false);
    tapes
        .builder()
        .tapes(Prerequisites.sharedData("tapes-handwritten"))
        .build()
        .tapes()
        .copy(List.of(), temporary.resolve("hand").toString(), false);
    Supplier<String> play =
        () ->
            new Tap(tapes.offline().build()::open, Launch.of("bash", "--norc"))
                .send("echo hi\r", "exit 3\r")
                .out();
    String before = play.get();
    assertThat(tools().validate(ALL)).isNotEmpty().noneMatch(TapeProblem::fatal);
    assertThat(outcomes(tools().migrate(ALL))).containsOnly(Outcome.REWRITTEN);
    assertThat(tools().validate(ALL)).isEmpty();
    assertThat(play.get()).isEqualTo(before);

    tapes.builder().tapes(temporary.resolve("hand")).build().tapes().migrate(ALL);
    assertThat(temporary.resolve("hand/sqlite-smoke.json5"))
        .content()
        .contains("// \"1\\n\"", "// \"sqlite> \"", "recordedCwd");
  }

  @Test
  void validateFindsUnreachableExchangesAndContradictions() throws IOException {
    tapes.write("p/dead.json5", handWritten("dead", "{exit: {code: 0}}," + line("a", "A", "")));
    tapes.write("p/one.json5", handWritten("p", "{}," + line("a", "A", "") + line("b", "B", "")));
    tapes.write("p/two.json5", handWritten("p", "{}," + line("a", "other", "")));
    tapes.write(
        "p/tagged.json5",
        handWritten("p", "{}," + line("a", "third", ""))
            .replace("kind: 'pipes'", "kind: 'pipes', tag: 't'"));
    assertThat(tools().validate(ALL))
        .allMatch(TapeProblem::fatal)
        .map(TapeProblem::toString)
        .satisfiesExactly(
            dead -> assertThat(dead).startsWith("p/dead.json5: exchange 1 can never be reached"),
            two ->
                assertThat(two)
                    .startsWith(
                        "p/two.json5: exchange 1 answers the same inputs differently from p/one.json5"));
  }

  @Test
  void validateAcceptsTapesThatDifferOnlyInWhereTheEchoFell() throws IOException {
    String tape =
        """
        {formatVersion: 1, meta: {program: 'p', pty: {rows: 24, cols: 80}}, exchanges: [
          {output: {chunks: [{dataText: '%s'}]}},
          {input: {dataText: 'a', echo: true}, output: {chunks: [{dataText: '%s'}]}, %4$s},
          {input: {dataText: 'b', echo: true}, output: {chunks: [{dataText: '%s'}]}, %4$s}]}
        """;
    String ahead = "annotations: {typedAhead: true}";
    tapes.write("p/one.json5", tape.formatted("> ", "1\\r\\n> ", "2\\r\\n> ", ""));
    tapes.write("p/two.json5", tape.formatted("", "", "> 1\\r\\n> 2\\r\\n> ", ahead));
    assertThat(tools().validate(ALL)).noneMatch(TapeProblem::fatal);

    tapes.write("p/two.json5", tape.formatted("", "", "> 1\\r\\n> 3\\r\\n> ", ahead));
    assertThat(tools().validate(ALL))
        .anyMatch(problem -> problem.toString().contains("exchange 2 answers the same inputs"));
  }

  @Test
  void showAndDiffGoByExchange() throws IOException {
    tapes.write(
        "a.json5",
        handWritten("p", "{}," + line("now", "at 2024-01-02T03:04:05Z\\n", "exit: {code: 0}")));
    Path b =
        tapes.write(
            "b.json5",
            handWritten("p", "{}," + line("now", "at 2030-01-02T03:04:05Z\\n", "exit: {code: 0}")));
    assertThat(tools().show("a"))
        .isEqualTo(
            "$ p\n# pipes\n[0] start\n[1] line \"now\"\n    at 2024-01-02T03:04:05Z\n[exit code 0]");
    assertThat(tools().diff("a.json5", b.toString()).orElseThrow())
        .contains(" [1] line \"now\"\n-    at 2024", "+    at 2030");
    assertThat(tapes.builder().normalize("timestamps").build().tapes().diff("a", "b")).isEmpty();
    assertThatThrownBy(() -> tools().show("c")).hasMessageContaining("E_CLI_INVALID_ARG");
  }

  @Test
  void copyNeverReplacesAnotherTapeUnasked() throws IOException {
    Path tape = tapes.write("a.json5", handWritten("p", "{}"));
    String target = temporary.resolve("target").toString();
    assertThat(outcomes(tools().copy(ALL, target, false))).containsExactly(Outcome.COPIED);
    assertThat(outcomes(tools().copy(ALL, target, false))).containsExactly(Outcome.UNCHANGED);
    annotate(tape);
    assertThat(outcomes(tools().copy(ALL, target, false))).containsExactly(Outcome.FAILED);
    assertThat(outcomes(tools().copy(ALL, target, true))).containsExactly(Outcome.COPIED);
    assertThat(Path.of(target, "a.json5")).hasSameBinaryContentAs(tape);
  }

  @Test
  void anImportedCastHasLinesNoSecretsAndReplays() throws IOException {
    String value = "Rt5" + "mWq81" + "Zc";
    String cast =
        """
        {"version": 2, "width": 80, "height": 24}
        [0.1, "o", "\\u001b[6n> "]
        [0.2, "i", "\\u001b[1;1R"]
        [1.0, "i", "h"]
        [1.1, "o", "h"]
        [1.2, "i", "i"]
        [1.3, "o", "i"]
        [1.4, "m", "typed"]
        [1.5, "i", "\\r"]
        [1.6, "o", "\\r\\npassword=%s\\r\\n> "]
        """
            .formatted(value);
    String id =
        tools()
            .importCast(
                "demo.cast", new ByteArrayInputStream(cast.getBytes(UTF_8)), List.of("demo"));
    assertThat(tapes.onlyText())
        .contains("kind: \"line\", dataText: \"hi\", echo: true", "typed")
        .doesNotContain(value);
    assertThat(new Tap(tapes.offline().build()::open, Launch.of("demo")).send("hi\r").out())
        .endsWith("> hi\r\npassword=FakeSecretValue000000001\r\n> ");

    var exported = new ByteArrayOutputStream();
    tools().exportCast(id, CastVersion.V3, exported);
    assertThat(exported.toString(UTF_8)).contains("password=***").doesNotContain("{{");
  }

  @Test
  void everyWellFormedSampleCastImports() throws IOException {
    try (Stream<Path> files = Files.list(Prerequisites.sharedData("casts"))) {
      List<Path> casts =
          files
              .filter(
                  file -> file.toString().matches("(?!.*(invalid|broken|wrong)[^/]*$).*\\.cast"))
              .toList();
      assertThat(casts).isNotEmpty();
      for (Path cast : casts) {
        try (InputStream in = Files.newInputStream(cast)) {
          assertThat(tools().importCast("cast", in, List.of("p", cast.getFileName().toString())))
              .startsWith("p/");
        }
      }
    }
    assertThat(tools().validate(ALL)).isEmpty();
  }

  @Test
  void pruneRefusesUsageFromBeforeATapeWasRenamed() throws IOException {
    Path usage = temporary.resolve("usage");
    run(tapes.builder().usage(usage), Launch.of("echo", "a"));
    Files.move(tapes.onlyFile(), tapes.root.resolve("renamed.json5"));
    assertThatThrownBy(() -> tools().prune(ALL, List.of(usage), true))
        .hasMessageContaining("out of date");
    assertThat(tapes.files()).hasSize(1);
  }

  @Test
  void aScopeThatTheStoreRefusesIsKeptAndReplaysOnceAccepted() throws IOException {
    Path blocker = tapes.write("s", "a file where the folder should be");
    Launch echo = Launch.of("echo", "precious");
    assertThatThrownBy(() -> run(tapes.builder().scope("s"), echo))
        .hasMessageContaining("kept as partial tapes");
    Files.delete(blocker);
    tools().accept(tools().list(ALL).get(0).id());
    assertThat(run(tapes.offline().scope("s"), echo)).isEqualTo("precious\n");
  }

  @Test
  void aRecordingThatTheStoreRefusesIsKeptAndCanBeAccepted() throws IOException {
    Path blocker = tapes.write("echo", "a file where the folder should be");
    Launch echo = Launch.of("echo", "precious");
    assertThatThrownBy(() -> run(tapes.builder(), echo))
        .hasMessageContaining("E_IO")
        .hasMessageContaining("ccontrol tapes accept partial:echo-");
    Files.delete(blocker);
    TapeListing partial = tools().list(ALL).get(0);
    assertThat(partial.partial()).isTrue();
    assertThatThrownBy(() -> run(tapes.offline(), echo)).isInstanceOf(TapeMissException.class);

    tools().accept(partial.id());
    assertThat(tools().list(ALL)).singleElement().matches(listing -> !listing.partial());
    assertThat(run(tapes.offline(), echo)).isEqualTo("precious\n");
  }
}
