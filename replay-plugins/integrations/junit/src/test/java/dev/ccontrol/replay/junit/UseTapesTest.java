package dev.ccontrol.replay.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.ccontrol.replay.error.TapeMissException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

class UseTapesTest {
  private static final String SAMPLES = "dev.ccontrol.replay.junit.Samples.";

  private final Logger logger = Logger.getLogger("dev.ccontrol");
  private final List<String> summaries = new CopyOnWriteArrayList<>();
  private final Handler handler =
      new Handler() {
        @Override
        public void publish(LogRecord record) {
          if (record.getMessage().startsWith("Summary")) {
            summaries.add(record.getMessage());
          }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  @TempDir Path temporary;

  @BeforeEach
  void giveTheProgramSomethingToSay() throws IOException {
    logger.addHandler(handler);
    logger.setUseParentHandlers(false);
    Samples.file = Files.writeString(temporary.resolve("answer"), "first");
    Samples.expected = "first";
  }

  @AfterEach
  void stopListening() {
    logger.removeHandler(handler);
    logger.setUseParentHandlers(true);
  }

  private Events run(Class<?> sample, String record) {
    return run(sample, record, "false");
  }

  private Events run(Class<?> sample, String record, String update) {
    return EngineTestKit.engine("junit-jupiter")
        .selectors(selectClass(sample))
        .configurationParameter("ccontrol.tapes", temporary.resolve("tapes").toString())
        .configurationParameter("ccontrol.record", record)
        .configurationParameter("ccontrol.snapshots", temporary.resolve("snapshots").toString())
        .configurationParameter("ccontrol.update", update)
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "true")
        .configurationParameter("junit.jupiter.execution.parallel.config.strategy", "fixed")
        .configurationParameter("junit.jupiter.execution.parallel.config.fixed.parallelism", "6")
        .execute()
        .testEvents();
  }

  private static Throwable onlyFailure(Events events) {
    assertThat(events.failed().count()).isEqualTo(1);
    return events
        .failed()
        .list()
        .get(0)
        .getRequiredPayload(TestExecutionResult.class)
        .getThrowable()
        .orElseThrow();
  }

  private List<Path> tapes() throws IOException {
    try (Stream<Path> files = Files.walk(temporary)) {
      return files.filter(file -> file.toString().endsWith(".json5")).sorted().toList();
    }
  }

  private List<String> folders() throws IOException {
    return tapes().stream()
        .map(tape -> temporary.resolve("tapes").relativize(tape.getParent()).toString())
        .toList();
  }

  @Test
  void aTestRecordsWhenAskedAndThenReplays() throws IOException {
    run(Samples.Plain.class, "new").assertStatistics(stats -> stats.succeeded(1));
    assertThat(folders()).containsExactly(SAMPLES + "Plain/reads/sh");
    Files.delete(Samples.file);
    run(Samples.Plain.class, "").assertStatistics(stats -> stats.succeeded(1));
  }

  @Test
  void recordingIsOffByDefaultAndAMissPrintsTheCommand() throws IOException {
    assertThat(onlyFailure(run(Samples.Plain.class, "")))
        .isInstanceOf(TapeMissException.class)
        .hasMessageEndingWith(
            "mvn test -Dtest='dev.ccontrol.replay.junit.Samples$Plain#reads' -Dccontrol.record=overwrite")
        .hasNoSuppressedExceptions();
    assertThat(tapes()).isEmpty();
  }

  @Test
  void propertiesChooseTheFallbackAndTheUsageFolder() throws IOException {
    Path usage = temporary.resolve("usage");
    EngineTestKit.Builder engine =
        EngineTestKit.engine("junit-jupiter")
            .selectors(selectClass(Samples.Plain.class))
            .configurationParameter("ccontrol.tapes", temporary.resolve("tapes").toString())
            .configurationParameter("ccontrol.fallback", "proxy");
    engine.execute().testEvents().assertStatistics(stats -> stats.succeeded(1));
    assertThat(tapes()).isEmpty();

    run(Samples.Plain.class, "new");
    engine.configurationParameter("ccontrol.usage", usage.toString()).execute();
    assertThat(usage).isNotEmptyDirectory();
  }

  @Test
  void theAnnotationMayRecordAndThePropertyBeatsIt() throws IOException {
    run(Samples.Recording.class, "disabled").assertStatistics(stats -> stats.failed(1));
    run(Samples.Recording.class, "").assertStatistics(stats -> stats.succeeded(1));
    assertThat(folders()).containsExactly(SAMPLES + "Recording/reads/sh");
    assertThat(onlyFailure(run(Samples.Plain.class, "always")))
        .hasMessageContaining("use one of [new, overwrite, disabled]");
  }

  @ParameterizedTest
  @ValueSource(classes = {Samples.Plain.class, Samples.Dynamic.class})
  void aFailedTestLeavesOldTapesUntouchedAndWritesNone(Class<?> sample) throws IOException {
    Samples.expected = "other";
    run(sample, "new").assertStatistics(stats -> stats.failed(1));
    assertThat(tapes()).isEmpty();

    Samples.expected = "first";
    run(sample, "new");
    String before = Files.readString(tapes().get(0));
    Files.writeString(Samples.file, "changed");
    run(sample, "overwrite").assertStatistics(stats -> stats.failed(1));
    assertThat(tapes()).singleElement().satisfies(tape -> assertThat(tape).hasContent(before));
  }

  @ParameterizedTest
  @ValueSource(strings = {"afterEach", "abort", "preDestroy", "close"})
  void aTestThatAnOuterExtensionFailsKeepsItsTapes(String when) throws IOException {
    Samples.LateFailure.failAt = when;
    run(Samples.FailingLate.class, "new").assertStatistics(stats -> stats.started(1).succeeded(0));
    assertThat(tapes()).isEmpty();

    Samples.LateFailure.failAt = "";
    run(Samples.FailingLate.class, "new").assertStatistics(stats -> stats.succeeded(1));
    String before = Files.readString(tapes().get(0));

    Samples.LateFailure.failAt = when;
    Samples.expected = "changed";
    Files.writeString(Samples.file, "changed");
    run(Samples.FailingLate.class, "overwrite").assertStatistics(stats -> stats.succeeded(0));
    assertThat(tapes()).singleElement().satisfies(tape -> assertThat(tape).hasContent(before));
  }

  @Test
  void aSaveThatFailsFailsTheTest() throws IOException {
    Files.createDirectories(temporary.resolve("tapes"));
    Files.writeString(temporary.resolve("tapes/" + SAMPLES + "Plain"), "in the way");
    assertThat(onlyFailure(run(Samples.Plain.class, "new"))).hasStackTraceContaining("E_IO");
  }

  @Test
  void aSwallowedMissStillFailsTheTestUnlessThatIsTurnedOff() {
    Events events = run(Samples.Swallowing.class, "").assertStatistics(stats -> stats.succeeded(1));
    assertThat(onlyFailure(events))
        .hasMessageContaining("E_TAPE_MISS")
        .hasMessageContaining("#hidesTheMiss");
  }

  @Test
  void parameterizedNestedAndParallelTestsGetTheirOwnTapesAndOneSummary() throws IOException {
    run(Samples.Parallel.class, "new").assertStatistics(stats -> stats.succeeded(3));
    assertThat(folders())
        .containsExactlyInAnyOrder(
            SAMPLES + "Parallel/each/case-a/sh",
            SAMPLES + "Parallel/each/case-b/sh",
            SAMPLES + "Parallel.Inner/each/sh");
    assertThat(summaries).singleElement().asString().contains("New tapes:").hasLineCount(5);
    Files.delete(Samples.file);
    run(Samples.Parallel.class, "").assertStatistics(stats -> stats.succeeded(3));
    assertThat(summaries).hasSize(1);
  }

  @Test
  void theTapesOfAMethodThatIsGoneAreUnused() throws IOException {
    run(Samples.Plain.class, "new");
    Path tape = tapes().get(0);
    Path orphan =
        Files.createDirectory(tape.getParent().getParent().resolveSibling("renamed"))
            .resolve("old.json5");
    Files.writeString(orphan, Files.readString(tape).replace("/reads", "/renamed"));
    run(Samples.Plain.class, "");
    assertThat(summaries.get(1))
        .endsWith("Unused tapes:\n  " + SAMPLES + "Plain/renamed/old.json5");
  }

  @Test
  void shimsServeASubprocessAndItsMissFailsTheTest() throws IOException {
    assertThat(onlyFailure(run(Samples.Shimmed.class, "")).getSuppressed())
        .singleElement()
        .asString()
        .contains("-Dccontrol.record=overwrite");
    run(Samples.Shimmed.class, "new").assertStatistics(stats -> stats.succeeded(1));
    assertThat(tapes().get(0)).content().contains("tag: \"customized\"");
    Files.delete(Samples.file);
    run(Samples.Shimmed.class, "").assertStatistics(stats -> stats.succeeded(1));
  }

  @Test
  void eachCaseHasItsOwnSnapshotsAndUnusedOnesAreReported() throws IOException {
    run(Samples.Screens.class, "new", "true").assertStatistics(stats -> stats.succeeded(2));
    Path own = temporary.resolve("snapshots/" + SAMPLES + "Screens");
    assertThat(own.resolve("shows/case-b/start.txt")).content().endsWith("\nb first\n");
    var unused =
        List.of(
            own.resolve("shows/case-a/old.txt"),
            own.resolve("renamed/start.txt"),
            temporary.resolve("snapshots/org.example.GoneTest/shows/start.txt"));
    for (Path file : unused) {
      Files.createDirectories(file.getParent());
      Files.createFile(file);
    }
    summaries.clear();
    run(Samples.Screens.class, "").assertStatistics(stats -> stats.succeeded(2));
    assertThat(summaries.get(0).lines().skip(2).map(String::strip))
        .containsExactlyInAnyOrderElementsOf(unused.stream().map(Path::toString).toList());

    Samples.expected = "second";
    run(Samples.Screens.class, "overwrite").assertStatistics(stats -> stats.failed(2));
    run(Samples.Screens.class, "overwrite", "true").assertStatistics(stats -> stats.succeeded(2));
    assertThat(own.resolve("shows/case-b/start.txt")).content().endsWith("\nb second\n");
  }
}
