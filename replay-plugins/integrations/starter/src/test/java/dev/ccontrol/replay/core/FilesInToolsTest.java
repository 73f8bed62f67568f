package dev.ccontrol.replay.core;

import static dev.ccontrol.replay.tools.TapeReport.Outcome.DRIFTED;
import static dev.ccontrol.replay.tools.TapeReport.Outcome.PASSED;
import static dev.ccontrol.replay.tools.TapeReport.Outcome.REWRITTEN;
import static dev.ccontrol.replay.tools.TapeReport.Outcome.SECRET;
import static dev.ccontrol.replay.tools.TapeReport.Outcome.SKIPPED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import dev.ccontrol.replay.tools.TapeTools;
import dev.ccontrol.replay.tools.VerifyMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;

/** Verifying, redacting and encrypting tapes whose real programs read and wrote files. */
class FilesInToolsTest {
  private static final List<String> ALL = List.of();

  private FileFixture files;
  private Path outside;

  /** Makes a folder in the project, which is this process's working folder. */
  static final class InProject implements TempDirFactory {
    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext context)
        throws IOException {
      return Files.createTempDirectory(Path.of("").toAbsolutePath(), "work");
    }
  }

  @BeforeEach
  void workInTheProject(@TempDir Path temporary, @TempDir(factory = InProject.class) Path work)
      throws IOException {
    files = new FileFixture(temporary);
    files.work = work.toRealPath();
    outside = files.root;
  }

  private ReplayBuilder recording() {
    return files.tapes.builder().scope("s").record(RecordMode.OVERWRITE);
  }

  private List<TapeReport> verify(List<String> names, VerifyMode mode) {
    return files.tapes.builder().build().tapes().verify(names, mode, report -> {});
  }

  private List<Outcome> verify() {
    return verify(ALL, VerifyMode.CHECK).stream().map(TapeReport::outcome).toList();
  }

  @Test
  void verifyRunsAScopeAgainOverItsOwnResultsAndLeavesTheProjectAlone() throws IOException {
    files.write("in", "one\n");
    FileFixture.run(
        recording(),
        files.sh("mkdir out && cp \"$1\" out/copy && ln -s copy out/link", "in"),
        files.sh("echo two >>\"$1\"", "out/copy"),
        files.sh("cat \"$1\" && rm out/link", "out/copy"));
    Map<String, String> before = files.tree();

    assertThat(verify()).containsExactly(PASSED, PASSED, PASSED);
    assertThat(files.tree()).isEqualTo(before);
  }

  @Test
  void aChangedFileIsDriftAndUpdateRecordsIt() throws IOException {
    files.write("version", "old\n");
    Launch launch = files.sh("cat version >out");
    files.record(launch);
    files.write("version", "new\n");

    assertThat(verify(ALL, VerifyMode.CHECK).get(0))
        .returns(DRIFTED, TapeReport::outcome)
        .satisfies(
            report ->
                assertThat(report.detail()).contains("> made out", "-  | old\\n", "+  | new\\n"));
    assertThat(verify(ALL, VerifyMode.UPDATE).get(0).outcome()).isEqualTo(REWRITTEN);
    assertThat(files.work.resolve("out")).hasContent("old");

    Files.delete(files.work.resolve("out"));
    files.replay(launch);
    assertThat(files.work.resolve("out")).hasContent("new");
  }

  @Test
  void oneCallOfAScopeFindsTheRecordedFilesOfEarlierOnes() throws IOException {
    try (Replay replay = recording().build()) {
      Path made =
          Path.of(
              FileFixture.run(replay, files.sh("mktemp -d -p \"$1\"", outside.toString())).strip());
      FileFixture.run(replay, files.sh("echo data >\"$1/a\"", made.toString()));
      Files.move(made.resolve("a"), made.resolve("moved"));
      FileFixture.run(replay, Launch.of("cat", made + "/moved").withPipes().withCwd(files.work));
    }
    assertThat(verify(List.of("s/cat"), VerifyMode.CHECK))
        .singleElement()
        .returns(PASSED, TapeReport::outcome);
    assertThat(verify()).containsExactly(PASSED, PASSED, PASSED);
  }

  @Test
  void aCallWhoseFileNoTapeHoldsIsSkippedAndTheNextStillRuns() throws IOException {
    Path input = Files.writeString(outside.resolve("input"), "from the script\n");
    FileFixture.run(
        recording(), files.sh("cp \"$1\" copy", input.toString()), files.sh("cat \"$1\"", "copy"));

    assertThat(verify()).containsExactly(SKIPPED, PASSED);
    assertThat(verify(ALL, VerifyMode.CHECK).get(0).detail())
        .contains("/input as it was before the call");
  }

  @Test
  void aProgramThatLeavesItsFileAsItWasStillFindsIt() throws IOException {
    files.write("script", "true\n");
    files.record(files.sh("chmod +x \"$1\"", "script"));
    assertThat(verify()).containsExactly(PASSED);
  }

  @Test
  void aTapeThatWritesOutsideOrSuppliesTheProgramIsNotRun() throws IOException {
    String tape =
        "{formatVersion: 2, meta: {program: '%s', args: [], kind: 'pipes', cwd: '.', scope: '%s', step: %d}, exchanges: [{files: [%s], exit: {code: 0}}]}";
    files.tapes.write(
        "s/true/a.json5",
        tape.formatted(
            "true",
            "s",
            1,
            "{path: '{{home}}/.profile', text: ''}, {path: 'tool', text: '#!/bin/sh', executable: true}"));
    files.tapes.write("s/tool/b.json5", tape.formatted("./tool", "s", 2, ""));
    assertThat(verify(ALL, VerifyMode.CHECK))
        .map(report -> report.outcome() + ": " + report.detail())
        .containsExactly(
            "SKIPPED: it changes {{home}}/.profile, which is outside the project and so has no scratch copy",
            "SKIPPED: its program is a file that only a tape has supplied");
  }

  @Test
  void redactMasksTextFilesAndTheScopeStillReplays() throws IOException {
    files.write("source", "name = internal-4711\n");
    Launch[] calls = {files.sh("cat source >conf"), files.sh("cat \"$1\"", "conf")};
    FileFixture.run(recording(), calls);
    TapeTools tools =
        files.tapes.builder().redact(Pattern.compile("internal-\\d+")).build().tapes();

    assertThat(tools.redact(ALL, false)).hasSize(2).allMatch(report -> report.outcome() == SECRET);
    assertThat(tools.redact(ALL, true)).allMatch(report -> report.outcome() == REWRITTEN);
    for (Path tape : files.tapes.files()) {
      assertThat(tape).content().doesNotContain("internal-4711");
    }
    Files.delete(files.work.resolve("conf"));
    String shown = FileFixture.run(files.tapes.offline().scope("s"), calls);
    assertThat(files.work.resolve("conf")).content().isEqualTo(shown).startsWith("name = Fake");
  }

  @Test
  void redactNamesABinaryFileThatItCannotMask() throws IOException {
    files.write("source", "\0internal-4711");
    files.record(files.sh("cat source >blob"));
    assertThat(
            files
                .tapes
                .builder()
                .redact(Pattern.compile("internal-\\d+"))
                .build()
                .tapes()
                .redact(ALL, true))
        .singleElement()
        .returns(SECRET, TapeReport::outcome)
        .satisfies(report -> assertThat(report.detail()).startsWith("in the binary file blob,"));
  }

  @Test
  void anEncryptedTapeHidesItsFilesAndReplaysThem() throws IOException {
    Map<String, String> keyed =
        Map.of("HOME", outside + "/home", "CCONTROL_TAPE_KEY", "ab".repeat(32));
    Launch launch = files.sh("echo contents >filename; printf '\\0\\377' >blob");
    FileFixture.run(files.tapes.builder().environment(keyed), launch);
    assertThat(files.tapes.onlyText()).doesNotContain("contents", "filename");
    Map<String, String> recorded = files.tree();

    Files.delete(files.work.resolve("filename"));
    Files.delete(files.work.resolve("blob"));
    FileFixture.run(files.tapes.offline().environment(keyed), launch);
    assertThat(files.tree()).hasSize(2).isEqualTo(recorded);
  }
}
