package dev.ccontrol.replay.session;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.session.WaitKind;
import dev.ccontrol.replay.internal.snapshot.SessionSnapshots;
import dev.ccontrol.replay.internal.snapshot.SnapshotCheck;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Snapshot;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Waits until a session's screen matches a snapshot, or takes the snapshot. */
record SnapshotAssertion(Session session, SessionSnapshots snapshots, LongSupplier nanoTime)
    implements SnapshotCheck.Subject {

  void run(Snapshot snapshot, Duration timeout) {
    screen(); // The session must have a screen that can be read.
    SnapshotCheck check = snapshots.check(null, snapshot);
    if (check.mayTake() ? take(check, timeout) : awaitMatch(check, timeout)) {
      check.confirm();
    } else {
      throw new AssertionError(check.explain(screen()));
    }
  }

  private boolean take(SnapshotCheck check, Duration timeout) {
    if (!check.awaitSettled(this, timeout)) {
      return false;
    }
    check.take(screen());
    snapshots.save();
    return true;
  }

  private boolean awaitMatch(SnapshotCheck check, Duration timeout) {
    try {
      return check.isComparable()
          && awaitUntil(() -> check.matches(screen()), timeout, WaitKind.REQUIRED);
    } catch (TapeMissException miss) {
      // A recording often ends right after a snapshot, and its miss alone would not say what
      // differs.
      throw new AssertionError(check.explain(screen()) + "\n" + miss.detail());
    }
  }

  @Override
  public Screen screen() {
    return session.screen();
  }

  @Override
  public long now() {
    return nanoTime.getAsLong();
  }

  @Override
  public boolean awaitUntil(BooleanSupplier test, Duration time, WaitKind kind) {
    return session.core.awaitUntil(test, time, kind);
  }
}
