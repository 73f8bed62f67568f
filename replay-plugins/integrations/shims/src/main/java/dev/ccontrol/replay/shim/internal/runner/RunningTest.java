package dev.ccontrol.replay.shim.internal.runner;

import dev.ccontrol.replay.spi.SuiteMember;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a test, or of set-up that tests share.
 *
 * @param name the name of its scope
 * @param execution what tells it from another execution with this name
 * @param sharedBy for set-up, what the names of the tests that may use it begin with; else null
 * @param outcome tells how it ended, once the run is over
 * @param alone the run's command, changed to run only this; empty if that cannot be worked out
 * @param note a sentence to add to a miss, or empty
 * @param former what older tapes count these calls for, if that has another name
 */
public record RunningTest(
    String name,
    String execution,
    @Nullable String sharedBy,
    Supplier<SuiteMember.Outcome> outcome,
    Supplier<Optional<List<String>>> alone,
    String note,
    @Nullable RunningTest former) {

  RunningTest(
      String name,
      String execution,
      @Nullable String sharedBy,
      Supplier<SuiteMember.Outcome> outcome,
      Supplier<Optional<List<String>>> alone,
      String note) {
    this(name, execution, sharedBy, outcome, alone, note, null);
  }

  RunningTest formerly(RunningTest other) {
    return new RunningTest(name, execution, sharedBy, outcome, alone, note, other);
  }

  /** Returns a test of which only the name is known. */
  public static RunningTest named(String name) {
    return new RunningTest(name, "", null, () -> SuiteMember.Outcome.UNKNOWN, Optional::empty, "");
  }

  /** Returns this test with its scope in a folder, unless that is empty. */
  public RunningTest below(String folder) {
    return folder.isEmpty()
        ? this
        : new RunningTest(
            folder + "/" + name,
            execution,
            sharedBy == null ? null : folder + "/" + sharedBy,
            outcome,
            alone,
            note,
            former == null ? null : former.below(folder));
  }

  /** Returns text as one part of a scope's name, in which a slash would begin another folder. */
  static String part(String text) {
    return text.replace("|", "\\|").replace('/', '|');
  }
}
