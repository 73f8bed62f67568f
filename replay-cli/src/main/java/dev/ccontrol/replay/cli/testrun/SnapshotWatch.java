package dev.ccontrol.replay.cli.testrun;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Notices that a snapshot was changed while the tests ran. The sandbox keeps a program from its own
 * scenario's snapshots, but those of the others may lie in its working folder. Thread-safe.
 */
final class SnapshotWatch {
  private final List<TestFile> tests;

  /** What each file should hold; empty if there should be none. */
  private final Map<Path, Optional<Bytes>> expected = new ConcurrentHashMap<>();

  /** Reads the snapshots of these tests, before any of them runs. */
  SnapshotWatch(List<TestFile> tests) {
    this.tests = tests;
    tests.stream().flatMap(TestFile::snapshots).forEach(file -> expected.put(file, read(file)));
  }

  /** Accepts the snapshots that a test has just written. */
  void accept(List<Path> written) {
    written.forEach(file -> expected.put(file, read(file)));
  }

  /** Returns the outcomes, with a failure for each test whose snapshot is not as expected. */
  List<TestOutcome> checked(List<TestOutcome> outcomes) {
    var byTest = new TreeMap<Path, TestOutcome>();
    outcomes.forEach(outcome -> byTest.put(outcome.test().file(), outcome));
    for (TestFile test : tests) {
      test.snapshots()
          .filter(file -> !read(file).equals(expected.get(file)))
          .findFirst()
          .ifPresent(
              file ->
                  byTest.put(
                      test.file(),
                      byTest.getOrDefault(test.file(), notRun(test)).failedBy(changed(file))));
    }
    return List.copyOf(byTest.values());
  }

  private static TestOutcome notRun(TestFile test) {
    return new TestOutcome(test, Duration.ZERO, null, null, false, List.of());
  }

  private static RunError changed(Path file) {
    return new RunError(
        ErrorCode.E_IO,
        "the snapshot "
            + TerminalText.visible(file.toString())
            + " was changed while the tests ran, but not by its own test. Restore it. If another scenario's program did that, give it a folder of its own with run.files.",
        Map.of());
  }

  /** A file that cannot be read fails its test anyway, which then says why. */
  private static Optional<Bytes> read(Path file) {
    try {
      return Files.isRegularFile(file)
          ? Optional.of(Bytes.of(Files.readAllBytes(file)))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
