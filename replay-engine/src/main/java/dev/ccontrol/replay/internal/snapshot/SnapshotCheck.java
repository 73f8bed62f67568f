package dev.ccontrol.replay.internal.snapshot;

import dev.ccontrol.replay.internal.regex.LinearRegex;
import dev.ccontrol.replay.internal.session.SessionClock;
import dev.ccontrol.replay.internal.session.WaitKind;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Snapshot;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Compares a session's screens with one snapshot, as its file was when the check began. */
public final class SnapshotCheck {
  /** How long a screen must stay the same before a first snapshot is taken of it. */
  private static final Duration FIRST_QUIET = Duration.ofSeconds(1);

  /**
   * The same before a snapshot is replaced. It is longer, since a slow program may still get to the
   * screen that the file has.
   */
  private static final Duration UPDATE_QUIET = Duration.ofSeconds(3);

  /** The session that is checked. */
  public interface Subject {
    Screen screen();

    /** Returns the time on the session's clock, in nanoseconds. */
    long now();

    /** Returns whether a test came to hold within this time and before the program's end. */
    boolean awaitUntil(BooleanSupplier test, Duration time, WaitKind kind);
  }

  private final SessionSnapshots owner;
  private final Snapshot snapshot;
  private final List<LinearRegex> patterns;
  private final Path file;
  private final boolean exists;
  private @Nullable SnapshotText expected;
  private String damage = "";
  private boolean unsettled;

  SnapshotCheck(SessionSnapshots owner, Snapshot snapshot, Path file, @Nullable Bytes content) {
    this.owner = owner;
    this.snapshot = snapshot;
    this.patterns = snapshot.patterns().stream().map(LinearRegex::of).toList();
    this.file = file;
    this.exists = content != null;
    try {
      expected = content == null ? null : SnapshotText.parse(content.text());
    } catch (IllegalArgumentException e) {
      damage = String.valueOf(e.getMessage());
    }
  }

  Path file() {
    return file;
  }

  /** Returns whether waiting could make a screen match. */
  public boolean isComparable() {
    return expected != null;
  }

  /** Returns whether a screen that does not match may become the snapshot. */
  public boolean mayTake() {
    return !owner.isReadOnly()
        && !owner.isConfirmed(file)
        && (exists ? owner.files().updates() : owner.files().mayCreate());
  }

  public boolean matches(Screen screen) {
    // Finding secrets is slow, and can only help if the file shows that it has masked some.
    return expected != null
        && (expected.equals(withSecrets(screen))
            || (mayHideSecret(expected) && expected.equals(masked(screen).text())));
  }

  /** A pattern may have matched a secret's stars too. */
  private boolean mayHideSecret(SnapshotText text) {
    return text.rows().stream()
        .anyMatch(
            row ->
                row.contains(MaskedRow.SECRET)
                    || (!patterns.isEmpty() && row.contains(MaskedRow.MATCH)));
  }

  private SnapshotText withSecrets(Screen screen) {
    return MaskedScreen.of(screen, screen, snapshot, patterns, owner.folders()).text();
  }

  MaskedScreen masked(Screen screen) {
    return MaskedScreen.of(screen, owner.starred(screen), snapshot, patterns, owner.folders());
  }

  /**
   * Waits until the screen matches, or else has settled and can be {@linkplain #take taken}. What
   * is masked may go on changing. A quiet time that has begun may last past the timeout.
   *
   * @return false if the screen was still changing after the timeout
   */
  public boolean awaitSettled(Subject subject, Duration timeout) {
    long deadline = subject.now() + SessionClock.nanos(timeout);
    // A blank screen more often means a slow start than a finished drawing.
    var unused =
        subject.awaitUntil(
            () -> !withSecrets(subject.screen()).isBlank() || matches(subject.screen()),
            timeout,
            WaitKind.OPTIONAL);
    for (Screen screen = subject.screen(); !matches(screen); screen = subject.screen()) {
      SnapshotText seen = withSecrets(screen);
      if (!subject.awaitUntil(
          () -> !withSecrets(subject.screen()).equals(seen),
          exists ? UPDATE_QUIET : FIRST_QUIET,
          WaitKind.OPTIONAL)) {
        return true;
      }
      if (subject.now() > deadline) {
        unsettled = true;
        return false;
      }
    }
    return true;
  }

  /** Makes a screen the snapshot, unless it matches already. The file is written on saving. */
  public void take(Screen screen) {
    SnapshotText text = masked(screen).text();
    if (!text.equals(expected)) {
      expected = text;
      owner.taken(this, screen, expected);
    }
  }

  /**
   * Notes that the assertion has held, so that a later one of this name cannot replace the file.
   */
  public void confirm() {
    owner.confirm(file);
  }

  /** Explains why a screen does not match, with no secret in it. */
  public String explain(Screen screen) {
    MaskedScreen actual = masked(screen);
    String name = "the snapshot " + owner.files().shown(file);
    String update = owner.howToUpdate();
    if (unsettled) {
      return name
          + " was not taken, since the screen kept changing. Mask what changes, or allow more time."
          + listing(actual);
    } else if (expected != null) {
      return "the screen differs from "
          + name
          + new SnapshotDiff(expected, actual, owner::mask).describe()
          + (owner.isConfirmed(file)
              ? "\nAn earlier screen of this test has that name; give this one another."
              : "\nIf that is intended, " + update + ".");
    } else if (exists) {
      return name + " is damaged: " + damage + ". Restore it, or " + update + ".";
    } else if (owner.isReadOnly()) {
      return name + " does not exist. Restore it, or " + update + ".";
    }
    return name
        + (mayTake()
            ? " does not exist yet, and is taken once the step's other assertions hold."
            : " does not exist, and none is made where CI is set. Run the test on your machine, and commit the file.")
        + listing(actual);
  }

  private static String listing(MaskedScreen screen) {
    var text =
        new StringBuilder(screen.text().isBlank() ? " The screen is empty." : " The screen shows:");
    List<String> rows = String.join("\n", screen.text().rows()).stripTrailing().lines().toList();
    for (int row = 0; row < rows.size(); row++) {
      text.append(SnapshotDiff.numbered(' ', row, rows.get(row)));
    }
    return text.toString();
  }
}
