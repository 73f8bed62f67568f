package dev.ccontrol.replay.cli.testrun;

import dev.ccontrol.replay.scenario.RunError;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one test went.
 *
 * @param error null if it passed; its secrets are masked
 * @param artifacts the temporary folder with the evidence of a failure, if there is any
 * @param sharedFolder whether it could change files that are not its own
 * @param snapshots the snapshots that it wrote
 */
record TestOutcome(
    TestFile test,
    Duration time,
    @Nullable RunError error,
    @Nullable Path artifacts,
    boolean sharedFolder,
    List<Path> snapshots) {

  boolean passed() {
    return error == null;
  }

  TestOutcome failedBy(RunError cause) {
    return new TestOutcome(test, time, cause, artifacts, sharedFolder, snapshots);
  }
}
