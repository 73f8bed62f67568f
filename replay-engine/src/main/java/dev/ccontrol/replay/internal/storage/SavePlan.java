package dev.ccontrol.replay.internal.storage;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.internal.storage.index.ArgsBucket;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeNameGenerator;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides what one commit does with recordings: keep, extend, replace or add a tape for each. */
final class SavePlan {
  /**
   * Marks a cached tape that this process saved. Its real version is known only once it is read
   * back.
   */
  private static final String VERSION_NOT_READ = "";

  private final TapeCache cache;
  private final TapeNameGenerator names;
  private final TapeUsage usage;
  private final boolean mayReplace;
  private final @Nullable String replacedScope;

  /** The recordings that their tapes already hold, each with its tape. */
  private final List<Map.Entry<FinishedRecording, StoredTape>> repeated = new ArrayList<>();

  private final List<TapeChange> changes = new ArrayList<>();
  private final Set<String> kept = new HashSet<>();
  private final List<Runnable> afterCommit = new ArrayList<>();

  /**
   * Plans the saving of recordings.
   *
   * @param replacedScope the scope to replace, whose other tapes are deleted
   * @param mayReplace false once a tape has turned out to have changed since it was loaded
   */
  SavePlan(
      TapeCache cache,
      TapeNameGenerator names,
      TapeUsage usage,
      List<FinishedRecording> recordings,
      @Nullable String replacedScope,
      boolean mayReplace) {
    this.cache = cache;
    this.names = names;
    this.usage = usage;
    this.replacedScope = replacedScope;
    this.mayReplace = mayReplace;
    recordings.forEach(this::add);
    if (replacedScope != null) {
      removeRestOf(replacedScope, recordings.get(0).tape().meta().tag());
    }
    keepRepeated();
  }

  private void add(FinishedRecording recording) {
    var comparison = new RecordingComparison(recording);
    TapeMeta meta = recording.tape().meta();
    ArgsBucket bucket = cache.tapesOf(meta.programName()).withArgs(meta.args());
    List<StoredTape> stored = bucket == null ? List.of() : bucket.tapes();
    var same = new ArrayList<StoredTape>();
    StoredTape ended = null;
    for (StoredTape old : stored) {
      if (comparison.hasSameIdentity(old.tape())) {
        same.add(Objects.equals(old.tape().meta().pty(), meta.pty()) ? 0 : same.size(), old);
      }
      if (recording.endedTape() != null && old.id().equals(recording.endedTape().id())) {
        ended = old;
      }
    }
    StoredTape unchanged =
        same.stream().filter(old -> comparison.addsNothingTo(old.tape())).findFirst().orElse(null);
    boolean replacing =
        recording.reason() == FinishedRecording.Reason.OVERWRITE || replacedScope != null;
    boolean overwrite = replacing && mayReplace;
    if (overwrite && same.isEmpty() && same.addAll(inFormatOne(recording))) {
      afterCommit.add(cache::reload); // The cache files those tapes under other arguments.
    }
    StoredTape first = same.isEmpty() ? null : same.get(0);
    StoredTape disproved =
        stored.stream().filter(old -> comparison.disproves(old.tape())).findFirst().orElse(null);
    if (disproved != null && mayReplace) {
      replace(recording, disproved, "replaced");
    } else if (unchanged != null) {
      kept.add(unchanged.id());
      repeated.add(Map.entry(recording, unchanged));
    } else if (ended != null && mayReplace && comparison.continues(ended.tape())) {
      replace(recording, ended, "extended");
    } else if (first != null && overwrite && comparison.spoils(first.tape())) {
      keep(recording, first.id());
      kept.addAll(same.stream().map(StoredTape::id).toList());
      warnAfterCommit(
          recording,
          "not-saved",
          "the program failed, so its tape stays as it was. To replace it all the same, pass --save-on-failure");
    } else if (first != null
        && (overwrite
            || (mayReplace
                && (comparison.continues(first.tape()) || comparison.outlasts(first.tape()))))) {
      replace(recording, first, "replaced");
    } else if (first != null
        && recording.reason() == FinishedRecording.Reason.ALWAYS
        && same.stream().allMatch(old -> comparison.mayDifferByCredential(old.tape()))) {
      create(recording, comparison);
      warnAfterCommit(
          recording,
          "kept",
          "this recording ends otherwise than "
              + first.id()
              + ", perhaps because of another credential. Both were kept, and a replay will miss until each has its own --tag or one is deleted");
    } else if (first != null && recording.reason() == FinishedRecording.Reason.ALWAYS) {
      keep(recording, first.id());
      warnAfterCommit(
          recording,
          "kept",
          (recording.tape().meta().redacted().size() > first.tape().meta().redacted().size()
                  ? "this recording masks more secrets than its tape, which may still hold them."
                  : "the program's output or files have changed since this tape was recorded.")
              + " It was kept; to replace it, run again with --record overwrite");
    } else {
      create(recording, comparison);
      if (first != null && replacing) {
        warnAfterCommit(
            recording,
            "kept",
            "the tapes changed during the run, so "
                + first.id()
                + " was kept beside this recording. Delete one of them, or record again");
      }
    }
    if (overwrite) {
      for (StoredTape twin : same) {
        if (Objects.equals(twin.tape().meta().pty(), meta.pty()) && kept.add(twin.id())) {
          changes.add(new TapeChange.Delete(twin.id(), current(twin).version()));
          afterCommit.add(() -> cache.changed(meta, List.of(twin.id()), List.of()));
        }
      }
    }
  }

  private void warnAfterCommit(FinishedRecording recording, String event, String message) {
    afterCommit.add(() -> recording.call().warn(event, message));
  }

  /**
   * Returns the recording's tapes of format 1, where a doubtful value had no check and matched any
   * other, and a temporary name was spelled out.
   */
  private List<StoredTape> inFormatOne(FinishedRecording finished) {
    Tape recording = finished.call().folders().withoutTemporaryNames(finished.tape());
    List<String> args = recording.meta().args().stream().map(TapeIdentity::withoutChecks).toList();
    ArgsBucket bucket = cache.tapesOf(recording.meta().programName()).withArgs(args);
    List<StoredTape> old =
        bucket == null
            ? List.of()
            : bucket.tapes().stream().filter(each -> each.tape().formatVersion() == 1).toList();
    TapeIdentity identity = old.isEmpty() ? null : TapeIdentity.of(recording).withoutChecks();
    return old.stream().filter(each -> TapeIdentity.of(each.tape()).equals(identity)).toList();
  }

  /** Removes the tapes with this scope and tag that the plan has not touched. */
  private void removeRestOf(String scope, @Nullable String tag) {
    for (TapeHeader header : mayReplace ? cache.store().list() : List.<TapeHeader>of()) {
      if (scope.equals(header.scope())
          && !kept.contains(header.id())
          && readable(header.id())
              .filter(old -> Objects.equals(old.tape().meta().tag(), tag))
              .isPresent()) {
        changes.add(new TapeChange.Delete(header.id(), header.version()));
        afterCommit.add(cache::reload);
      }
    }
  }

  /**
   * Leaves tapes untouched whose conversation has not changed, unless their place in the scope has.
   */
  private void keepRepeated() {
    // Calls that run side by side end in another order each time, which alone is no change.
    var oldSteps = new HashMap<Integer, Integer>();
    repeated.forEach(
        each ->
            oldSteps.put(each.getKey().tape().meta().step(), each.getValue().tape().meta().step()));
    boolean oldOrderHolds =
        changes.isEmpty()
            && repeated.stream()
                .allMatch(
                    each ->
                        each.getKey().tape().meta().after().stream()
                            .map(oldSteps::get)
                            .collect(Collectors.toSet())
                            .equals(new HashSet<>(each.getValue().tape().meta().after())));
    for (Map.Entry<FinishedRecording, StoredTape> each : repeated) {
      FinishedRecording recording = each.getKey();
      TapeMeta now = recording.tape().meta();
      Tape old = each.getValue().tape();
      if (oldOrderHolds
          || !mayReplace
          || (old.meta().step() == now.step() && old.meta().after().equals(now.after()))) {
        keep(recording, each.getValue().id());
      } else if (old.formatVersion() < Tape.FORMAT_VERSION) {
        replace(recording, each.getValue(), "replaced");
      } else {
        StoredTape moved = current(each.getValue());
        TapeMeta meta = moved.tape().meta().toBuilder().step(now.step()).after(now.after()).build();
        put(recording, moved.id(), moved.version(), moved.tape().withMeta(meta), "replaced");
      }
    }
  }

  /** Returns false, having changed nothing, if the store is no longer as the plan assumed. */
  boolean commit() {
    if (!changes.isEmpty() && !cache.store().commit(changes)) {
      return false;
    }
    for (TapeChange change : changes) {
      if (change instanceof TapeChange.Put put) {
        usage.written(put.id(), put.tape());
      } else {
        usage.removed(change.id());
      }
    }
    afterCommit.forEach(Runnable::run);
    return true;
  }

  private void keep(FinishedRecording recording, String id) {
    kept.add(id);
    afterCommit.add(
        () -> {
          usage.used(List.of(id));
          recording.call().context().follow(recording.tape(), id);
          recording
              .call()
              .debug("unchanged", () -> "a tape with these inputs exists and was left untouched");
        });
  }

  private void replace(FinishedRecording recording, StoredTape old, String event) {
    StoredTape current = current(old);
    put(
        recording,
        old.id(),
        current.version(),
        ManualEdits.carryOver(current.tape(), recording.tape()),
        event);
  }

  /**
   * Returns a tape with its real version. If somebody has changed its conversation since we saved
   * it, the mark stays, so that the commit fails.
   */
  private StoredTape current(StoredTape old) {
    if (!old.version().equals(VERSION_NOT_READ)) {
      return old;
    }
    return readable(old.id())
        .filter(
            now ->
                Transcript.of(now.tape().exchanges()).equals(Transcript.of(old.tape().exchanges())))
        .orElse(old);
  }

  private Optional<StoredTape> readable(String id) {
    try {
      return cache.store().read(id);
    } catch (ReplayException e) {
      if (e.code() == ErrorCode.E_TAPE_INVALID) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private void create(FinishedRecording recording, RecordingComparison comparison) {
    String base =
        TapeNames.baseName(names, recording, comparison.identity(), cache.scopes()::folderOf);
    for (int number = 1; ; number++) {
      String id = TapeNames.id(base, number);
      if (kept.contains(id)) {
        continue;
      }
      if (cache.store().document(id).isEmpty()) {
        put(recording, id, null, recording.tape(), "saved");
        return;
      }
      Optional<StoredTape> other = readable(id);
      if (other.isPresent() && comparison.addsNothingTo(other.get().tape())) {
        keep(recording, id);
        afterCommit.add(cache::reload);
        return;
      }
    }
  }

  private void put(
      FinishedRecording recording,
      String id,
      @Nullable String expectedVersion,
      Tape tape,
      String event) {
    changes.add(new TapeChange.Put(id, expectedVersion, tape));
    kept.add(id);
    afterCommit.add(
        () -> {
          cache.changed(
              tape.meta(), List.of(), List.of(new StoredTape(id, VERSION_NOT_READ, tape)));
          recording.call().context().follow(tape, id);
          int count = tape.exchanges().size();
          recording
              .call()
              .debug(
                  event,
                  () ->
                      count
                          + (count == 1 ? " exchange" : " exchanges")
                          + " in "
                          + cache.store().location());
        });
  }
}
