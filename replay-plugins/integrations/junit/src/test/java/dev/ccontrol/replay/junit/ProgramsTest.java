package dev.ccontrol.replay.junit;

import static dev.ccontrol.replay.junit.ProgramSamples.ANSWERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs {@link ProgramSamples} through JUnit's launcher, as a build does. */
class ProgramsTest {
  @TempDir Path tapes;
  private int threads = 1;

  private TestExecutionSummary run(DiscoverySelector sample, String record) {
    ANSWERS.clear();
    var listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(sample)
                .filters(EngineFilter.includeEngines("junit-jupiter"))
                .configurationParameter("ccontrol.tapes", tapes.toString())
                .configurationParameter("ccontrol.record", record)
                .configurationParameter(
                    "junit.jupiter.execution.parallel.enabled", String.valueOf(threads > 1))
                .configurationParameter("junit.jupiter.execution.parallel.config.strategy", "fixed")
                .configurationParameter(
                    "junit.jupiter.execution.parallel.config.fixed.parallelism",
                    String.valueOf(threads))
                .build(),
            listener);
    return listener.getSummary();
  }

  private Map<String, String> answers(DiscoverySelector sample, String record) {
    assertThat(run(sample, record).getFailures())
        .extracting(failure -> printed(failure.getException()))
        .isEmpty();
    return Map.copyOf(ANSWERS);
  }

  private Map<String, String> answers(Class<?> sample, String record) {
    return answers(selectClass(sample), record);
  }

  private static String printed(Throwable failure) {
    var text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  /** Returns the folder of each tape, from the method on and without the program. */
  private List<String> scopes() throws IOException {
    try (Stream<Path> files = Files.walk(tapes)) {
      return files
          .filter(file -> file.toString().endsWith(".json5"))
          .map(
              file ->
                  tapes
                      .relativize(file.getParent().getParent())
                      .toString()
                      .replaceFirst(".*?/", ""))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void eachPartOfAClassReplaysFromItsOwnScope(int parallelism) throws IOException {
    threads = parallelism;
    Map<String, String> recorded = answers(ProgramSamples.Lifecycle.class, "new");
    assertThat(scopes())
        .containsExactly(
            "class",
            "class",
            "direct",
            "direct",
            "disabled",
            "script",
            "script",
            "sharedPool",
            "sharedPool");
    assertThat(answers(ProgramSamples.Lifecycle.class, "")).isEqualTo(recorded).hasSize(9);
    Map<String, String> alone = answers(selectMethod(ProgramSamples.Lifecycle.class, "script"), "");
    assertThat(recorded).containsAllEntriesOf(alone);
    assertThat(alone).hasSize(4);
  }

  @Test
  void theNearestAnnotationDecidesWhatIsIntercepted() throws IOException {
    assertThat(answers(ProgramSamples.Overriding.class, "new")).hasSize(1);
    assertThat(scopes()).isEmpty();
  }

  @Test
  void aCallThroughAShimIsRecordedOnce() throws IOException {
    Map<String, String> recorded = answers(ProgramSamples.WithShims.class, "new");
    assertThat(scopes()).containsExactly("both");
    assertThat(answers(ProgramSamples.WithShims.class, "")).isEqualTo(recorded);
  }

  @Test
  void fiftyParallelTestsWithOneCommandEachGetTheirOwnAnswer() {
    threads = 51;
    Map<String, String> recorded = answers(ProgramSamples.Fifty.class, "new");
    assertThat(Set.copyOf(recorded.values())).hasSize(100);
    assertThat(answers(ProgramSamples.Fifty.class, "")).isEqualTo(recorded);
  }

  @Test
  void aTestWithoutTheAnnotationStaysLiveBesideOneWithIt() throws IOException {
    threads = 4;
    Map<String, String> recorded = answers(ProgramSamples.Mixed.class, "new");
    assertThat(scopes()).containsExactly("taped");
    Map<String, String> again = answers(ProgramSamples.Mixed.class, "");
    assertThat(again.keySet())
        .filteredOn(key -> again.get(key).equals(recorded.get(key)))
        .containsExactly("taped");
    assertThat(again).hasSize(3);
  }

  @Test
  void aCaseKeepsItsTapesWhenOthersAreAddedOrMoved() throws IOException {
    threads = 4;
    ProgramSamples.cases = List.of("1", "main", "Main", "-v", "v", "../up", "");
    Map<String, String> recorded = answers(ProgramSamples.Cases.class, "new");
    assertThat(scopes())
        .doesNotHaveDuplicates()
        .hasSize(14)
        .contains("byDefault/case-main", "byDefault/case-1");
    ProgramSamples.cases = List.of("new", "v", "", "../up", "-v", "Main", "main", "1");
    assertThat(answers(ProgramSamples.Cases.class, "new"))
        .containsAllEntriesOf(recorded)
        .hasSize(16);
  }

  @Test
  void casesThatLookAlikeGoByTheirOrder() throws IOException {
    threads = 4;
    Map<String, String> recorded = answers(ProgramSamples.Lookalikes.class, "new");
    assertThat(scopes())
        .contains("twins/case-same", "twins/case-same.4", "unnamed/case.1")
        .hasSize(8);
    threads = 1;
    assertThat(answers(ProgramSamples.Lookalikes.class, "")).isEqualTo(recorded);
  }

  @Test
  void casesThatWereRecordedByNumberStillReplay() throws IOException {
    ProgramSamples.cases = List.of("main");
    Map<String, String> recorded = answers(ProgramSamples.Cases.class, "new");
    Path method = tapes.resolve("dev.ccontrol.replay.junit.ProgramSamples.Cases/byDefault");
    Files.move(method.resolve("case-main"), method.resolve("1"));
    assertThat(answers(ProgramSamples.Cases.class, "")).isEqualTo(recorded);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "beforeAll",
        "constructor",
        "beforeEach",
        "test",
        "wrapped",
        "script",
        "afterEach",
        "afterAll"
      })
  void aMissIsPrintedOnceWithTheCommandThatRecordsIt(String place) {
    ProgramSamples.asksIn = place;
    List<TestExecutionSummary.Failure> failures =
        run(selectClass(ProgramSamples.Missing.class), "").getFailures();
    assertThat(failures).hasSize(1);
    assertThat(printed(failures.get(0).getException()))
        .containsOnlyOnce("E_TAPE_MISS")
        .containsOnlyOnce(
            "-Dtest='"
                + ProgramSamples.Missing.class.getName()
                + (place.endsWith("All") ? "'" : "#test'"))
        .doesNotContain("caught", " --record");
  }

  @Test
  void aMissComparesWithTheTestsOwnTapeAndNamesNoOption() {
    ProgramSamples.template = "name.XXXXXXXX";
    answers(ProgramSamples.Changing.class, "new");
    ProgramSamples.template = "name.XXXX";
    assertThat(run(selectClass(ProgramSamples.Changing.class), "").getFailures())
        .singleElement()
        .extracting(failure -> failure.getException().getMessage())
        .asString()
        .contains("Changing/changes/mktemp/", "builder.ignoreArgs(\"", "ReplayCustomizer")
        .doesNotContain("Changing/stays", " --ignore");
  }

  @Test
  void aMissPointsOutTheTapesOfARenamedTest() throws IOException {
    ProgramSamples.template = "name.XXXXXXXX";
    answers(ProgramSamples.Changing.class, "new");
    Path folder = tapes.resolve("dev.ccontrol.replay.junit.ProgramSamples.Changing");
    Files.move(folder.resolve("changes"), folder.resolve("oldName"));
    assertThat(run(selectClass(ProgramSamples.Changing.class), "").getFailures())
        .singleElement()
        .extracting(failure -> failure.getException().getMessage())
        .asString()
        .contains("Changing/oldName would fit");
  }

  @Test
  void aNewTestIsNotRecordedInARepositoryThatWasOnlyReplayed() {
    Prerequisites.program("git");
    answers(selectMethod(ProgramSamples.SharedRepository.class, "old"), "new");
    DiscoverySelector added = selectMethod(ProgramSamples.SharedRepository.class, "added");
    assertThat(printed(run(added, "new").getFailures().get(0).getException()))
        .contains("only replayed", "#added' -Dccontrol.record=overwrite");
    answers(added, "overwrite");
    answers(ProgramSamples.SharedRepository.class, "");
  }

  @Test
  void aSecretOfTheClassIsMaskedInItsTests() throws IOException {
    answers(ProgramSamples.PassedOn.class, "new");
    try (Stream<Path> files = Files.walk(tapes)) {
      assertThat(files.filter(Files::isRegularFile))
          .hasSize(2)
          .allSatisfy(tape -> assertThat(tape + Files.readString(tape)).doesNotContain("h0rse"));
    }
    answers(ProgramSamples.PassedOn.class, "");
  }

  @Test
  void aCasesNameHoldsNoSecretAndNoFolderOfThisMachine() throws IOException {
    ProgramSamples.cases =
        List.of(
            "https://ada:hunter22x@example.com",
            "--password, hunter33y",
            Path.of("input.txt").toAbsolutePath().toString());
    answers(ProgramSamples.Cases.class, "new");
    assertThat(scopes()).hasSize(6).noneMatch(scope -> scope.matches(".*(hunter|integrations).*"));
  }

  @Test
  void aMissingProgramIsReplayedWithAdviceInJUnitsTerms() {
    answers(ProgramSamples.Uninstalled.class, "new");
    answers(ProgramSamples.Uninstalled.class, "");
  }

  @Test
  void interceptedCallsAreStubbedAndLogged() {
    assertThat(run(selectClass(ProgramSamples.Stubbed.class), "").getTestsSucceededCount()).isOne();
  }

  @Test
  void nothingIsInstrumentedUntilAProgramIsNamed() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process jvm =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-XX:+DisableAttachMechanism",
                "-cp",
                System.getProperty("java.class.path"),
                "-Dccontrol.tapes=" + tapes,
                "-Dccontrol.record=new",
                ProgramSamples.class.getName())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(jvm.getInputStream().readAllBytes(), UTF_8))
        .contains("Uninstrumented: 1 passed", "Overriding: 0 passed", "-javaagent:");
  }
}
