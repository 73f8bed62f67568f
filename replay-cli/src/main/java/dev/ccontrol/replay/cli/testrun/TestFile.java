package dev.ccontrol.replay.cli.testrun;

import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.screen.Snapshot;
import dev.ccontrol.replay.spi.ScopeFolder;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scenario's file, as it was before any test ran.
 *
 * @param file relative to the working folder, if it lies in that
 * @param scenario null if the file is malformed
 */
record TestFile(Path file, @Nullable Scenario scenario) {
  /** Returns the test's name, which is the same in every checkout, and is its scope's too. */
  String name() {
    return file.toString();
  }

  /** Returns the relative path of its results, which no other test has. */
  Path resultFolder() {
    ScopeFolder names = ScopeFolder.of(name());
    return Path.of(names.plain().equals(name()) ? name() : names.distinct());
  }

  boolean matches(Pattern filter) {
    return filter.matcher(name()).find()
        || (scenario != null && filter.matcher(scenario.name()).find());
  }

  /** Returns whether it asserts the snapshot in this file of its folder, or may do so. */
  boolean uses(Path snapshot) {
    return scenario == null || snapshots().anyMatch(own -> snapshot.endsWith(own.getFileName()));
  }

  /** Returns the files of the snapshots that it asserts. */
  Stream<Path> snapshots() {
    return Stream.ofNullable(scenario)
        .flatMap(own -> own.steps().stream())
        .flatMap(step -> step.assertions().stream())
        .flatMap(
            each ->
                each instanceof Assertion.ScreenSnapshot shot
                    ? Stream.of(shot.folder().resolve(shot.snapshot().name() + Snapshot.EXTENSION))
                    : Stream.empty());
  }

  /** Returns the files and folders that it has copied into its working folder. */
  Stream<Path> fixtureSources() {
    return scenario == null || scenario.files() == null
        ? Stream.empty()
        : scenario.files().values().stream()
            .flatMap(
                each ->
                    each instanceof Scenario.Fixture.Copy copy
                        ? Stream.of(copy.source())
                        : Stream.empty());
  }
}
