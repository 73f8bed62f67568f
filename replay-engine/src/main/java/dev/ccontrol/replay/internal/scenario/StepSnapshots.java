package dev.ccontrol.replay.internal.scenario;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.session.WaitKind;
import dev.ccontrol.replay.internal.snapshot.SessionSnapshots;
import dev.ccontrol.replay.internal.snapshot.SnapshotCheck;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.screen.Screen;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The snapshots that a scenario's present step asserts. */
final class StepSnapshots implements SnapshotCheck.Subject {
  private final RunningProgram program;
  private final @Nullable SessionSnapshots snapshots;
  private final Map<Assertion.ScreenSnapshot, SnapshotCheck> checks = new LinkedHashMap<>();

  /** {@code snapshots} is null for a run that asserts none. */
  StepSnapshots(RunningProgram program, @Nullable SessionSnapshots snapshots) {
    this.program = program;
    this.snapshots = snapshots;
  }

  static Stream<Assertion.ScreenSnapshot> in(Step step) {
    return step.assertions().stream()
        .filter(Assertion.ScreenSnapshot.class::isInstance)
        .map(Assertion.ScreenSnapshot.class::cast);
  }

  private SnapshotCheck checkOf(Assertion.ScreenSnapshot assertion) {
    return checks.computeIfAbsent(
        assertion, key -> requireNonNull(snapshots).check(key.folder(), key.snapshot()));
  }

  boolean holds(Assertion.ScreenSnapshot assertion) {
    return checkOf(assertion).matches(screen());
  }

  String explain(Assertion.ScreenSnapshot assertion) {
    return checkOf(assertion).explain(screen());
  }

  /** Returns whether this is a snapshot that is taken if the screen does not match it. */
  boolean mayTake(Assertion assertion) {
    return assertion instanceof Assertion.ScreenSnapshot snapshot && checkOf(snapshot).mayTake();
  }

  /**
   * Takes the step's new or changed snapshots, if its other assertions hold on the settled screen.
   */
  void take(Step step, long deadline, BooleanSupplier othersHold) {
    for (Assertion.ScreenSnapshot assertion : in(step).filter(this::mayTake).toList()) {
      SnapshotCheck check = checkOf(assertion);
      if (check.mayTake()
          && othersHold.getAsBoolean()
          && check.awaitSettled(this, Duration.ofNanos(Math.max(0, deadline - now())))
          && othersHold.getAsBoolean()) {
        check.take(screen());
      }
    }
  }

  /**
   * Returns how the screen differs from the step's snapshots, to follow a tape's miss. A wait for a
   * snapshot that does not match often outlasts the recording.
   */
  String differences() {
    return checks.values().stream()
        .filter(check -> check.isComparable() && !check.matches(screen()))
        .map(check -> "\nBy then, " + check.explain(screen()))
        .collect(Collectors.joining());
  }

  /** Ends a step that has passed. */
  void passed() {
    checks.values().forEach(SnapshotCheck::confirm);
    checks.clear();
  }

  @Override
  public Screen screen() {
    return program.session().screen();
  }

  @Override
  public long now() {
    return program.clock().now();
  }

  @Override
  public boolean awaitUntil(BooleanSupplier test, Duration time, WaitKind kind) {
    return program.awaitUntil(test, program.deadlineAfter(time), kind);
  }
}
