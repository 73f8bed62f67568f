package dev.ccontrol.replay.internal.snapshot;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.redact.ArtifactMasker;
import dev.ccontrol.replay.internal.redact.Folders;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Snapshot;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The snapshots of one session or run. It keeps secrets out of those that are taken. Thread-safe.
 */
public final class SessionSnapshots {
  /** A transport factory whose sessions can take snapshots. */
  public interface Source extends TransportFactory {
    SessionSnapshots snapshots();
  }

  /** A screen that has become a snapshot, and what the file held before. */
  private record Taken(
      SnapshotCheck check, Screen screen, SnapshotText text, @Nullable Bytes before) {}

  private final SnapshotFiles files;
  private final Call call;
  private final Supplier<Optional<ArtifactMasker>> masker;
  private final Set<Path> confirmed;
  private final String howToUpdate;
  private final boolean readOnly;
  private final Map<Path, Taken> unsaved = new LinkedHashMap<>();
  private final List<Taken> saved = new ArrayList<>();

  private SessionSnapshots(
      SnapshotFiles files,
      Call call,
      Supplier<Optional<ArtifactMasker>> masker,
      Set<Path> confirmed,
      String howToUpdate,
      boolean readOnly) {
    this.files = files;
    this.call = call;
    this.masker = masker;
    this.confirmed = confirmed;
    this.howToUpdate = howToUpdate;
    this.readOnly = readOnly;
  }

  /** {@code masker} knows the secrets that the session has met so far, unless masking is off. */
  public static SessionSnapshots ofSession(
      SnapshotFiles files, Call call, Supplier<Optional<ArtifactMasker>> masker) {
    String property =
        call.settings().modes().preset() == Preset.TEST ? "-Dccontrol.update=true or " : "";
    return new SessionSnapshots(
        files,
        call,
        masker,
        files.confirmed,
        "update it with " + property + "CCONTROL_UPDATE=true",
        false);
  }

  /**
   * As {@link #ofSession}, for a scenario, which is a test of its own.
   *
   * @param rerun whether it repeats a baseline, and so takes no snapshot
   */
  public static SessionSnapshots ofScenario(
      SnapshotFiles files, Call call, Supplier<Optional<ArtifactMasker>> masker, boolean rerun) {
    String howToUpdate =
        rerun
            ? "make the baseline again with --update"
            : "update it with --update or CCONTROL_UPDATE=true";
    return new SessionSnapshots(
        files, call, masker, ConcurrentHashMap.newKeySet(), howToUpdate, rerun);
  }

  /**
   * Begins to compare screens with a snapshot.
   *
   * @param folder a scenario's folder, or null for the scope's
   */
  public synchronized SnapshotCheck check(@Nullable Path folder, Snapshot snapshot) {
    Path file = files.fileOf(folder, snapshot);
    Taken earlier = unsaved.get(file);
    return new SnapshotCheck(
        this,
        snapshot,
        file,
        earlier != null ? Bytes.utf8(earlier.text().format()) : files.read(file));
  }

  /**
   * Writes the snapshots that have been taken. A screen may have shown a secret before that was
   * known to be one; such a snapshot is not written, or is taken back.
   *
   * @throws ReplayException {@code E_REDACTION} in that case
   */
  public synchronized void save() {
    var leaking = new ArrayList<Path>();
    for (Taken taken : List.copyOf(saved)) {
      if (leaks(taken)) {
        saved.remove(taken);
        leaking.add(files.shown(taken.check().file()));
        files.restore(taken.check().file(), taken.before());
      }
    }
    List<Taken> due = List.copyOf(unsaved.values());
    unsaved.clear();
    for (Taken taken : due) {
      Path file = taken.check().file();
      if (leaks(taken)) {
        leaking.add(files.shown(file));
      } else {
        files.write(file, Bytes.utf8(taken.text().format()));
        saved.add(taken);
        call.info("snapshot-written", "wrote the snapshot " + files.shown(file));
      }
    }
    if (!leaking.isEmpty()) {
      throw new ReplayException(
          ErrorCode.E_REDACTION,
          "the snapshot "
              + leaking.get(0)
              + " was not kept, since it shows a value that later turned out to be a secret. Declare the secret, as with --secret-env, or mask its place.");
    }
  }

  private static boolean leaks(Taken taken) {
    return !taken.check().masked(taken.screen()).text().equals(taken.text());
  }

  synchronized void taken(SnapshotCheck check, Screen screen, SnapshotText text) {
    unsaved.put(check.file(), new Taken(check, screen, text, files.read(check.file())));
    confirm(check.file());
  }

  void confirm(Path file) {
    confirmed.add(file);
  }

  boolean isConfirmed(Path file) {
    return confirmed.contains(file);
  }

  boolean isReadOnly() {
    return readOnly;
  }

  SnapshotFiles files() {
    return files;
  }

  Folders folders() {
    return call.folders();
  }

  String howToUpdate() {
    return howToUpdate;
  }

  Screen starred(Screen screen) {
    return masker.get().map(secrets -> secrets.screen(screen)).orElse(screen);
  }

  String mask(String text) {
    return masker.get().map(secrets -> secrets.message(text)).orElse(text);
  }
}
