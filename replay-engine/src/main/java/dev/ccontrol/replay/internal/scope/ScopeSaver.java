package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.conversation.NotInstalled;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.internal.storage.TapeRepository;
import dev.ccontrol.replay.internal.storage.TapeUsage;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.tape.Tape;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Puts the recordings of a named scope in the place of its tapes, when the scope has ended. */
final class ScopeSaver {
  private final String name;
  private final CallSequence calls;
  private final TapeRepository repository;
  private final TapeUsage usage;

  ScopeSaver(String name, CallSequence calls, TapeRepository repository, TapeUsage usage) {
    this.name = name;
    this.calls = calls;
    this.repository = repository;
    this.usage = usage;
  }

  /** Returns the stored tapes with the tag that the scope's calls have. */
  List<StoredTape> stored() {
    return calls.firstCall().map(call -> calls.stored(call.rules().tag())).orElse(List.of());
  }

  boolean hasRecordings() {
    return !calls.recordings().isEmpty();
  }

  /** Returns the programs that no call of the scope could start. */
  SortedSet<String> missingPrograms() {
    var missing = new TreeSet<>(calls.notStarted());
    List<Tape> tapes = calls.recordings().stream().map(FinishedRecording::tape).toList();
    tapes.stream().filter(NotInstalled::is).forEach(tape -> missing.add(tape.meta().programName()));
    tapes.stream()
        .filter(tape -> !NotInstalled.is(tape))
        .forEach(tape -> missing.remove(tape.meta().programName()));
    return missing;
  }

  /**
   * Returns why the recordings must not be saved, or null if they may. Tapes that do not exist yet
   * need no protection, so the first recording of a failing run is saved, unless the failure may be
   * that of a misspelt or missing program.
   */
  @Nullable String reasonNotToSave(boolean runFailed) {
    SortedSet<String> missing = missingPrograms();
    if (!runFailed && missing.isEmpty()) {
      return null;
    }
    for (StoredTape old : stored()) {
      if (missing.contains(old.tape().meta().programName()) && !NotInstalled.is(old.tape())) {
        return old.tape().meta().programName() + " could not be started";
      }
    }
    if (runFailed && !missing.isEmpty()) {
      return missing.first() + " could not be started and the run failed";
    }
    return runFailed && !stored().isEmpty() ? "the run failed" : null;
  }

  CallSequence.Recorded finish() {
    return calls.finish();
  }

  /** Saves the recordings, and returns what to warn of. */
  List<String> commit(CallSequence.Recorded recorded) {
    if (stored().isEmpty()) {
      calls
          .firstCall()
          .map(Call::secrets)
          .ifPresent(secrets -> ScopeNames.requireNoCredential(name, secrets));
    }
    try {
      repository.commit(recorded.recordings(), usage, recorded.whole() ? name : null);
    } catch (ReplayException e) {
      throw repository.partialTapes().rescue(recorded.recordings(), e);
    }
    return recorded.recordings().stream()
        .map(FinishedRecording::tape)
        .filter(NotInstalled::is)
        .map(tape -> MissingProgram.savedWarning(tape.meta().programName()))
        .distinct()
        .toList();
  }

  /** How recordings compare with the scope's tapes. */
  enum Change {
    NONE,
    ANSWERS,
    CALLS
  }

  Change changeBy(CallSequence.Recorded recorded) {
    var old = new HashMap<TapeIdentity, Tape>();
    stored().forEach(each -> old.put(TapeIdentity.of(each.tape()), each.tape()));
    Change change = old.size() == recorded.recordings().size() ? Change.NONE : Change.CALLS;
    for (FinishedRecording recording : recorded.recordings()) {
      Tape now = recording.tape();
      Tape before = old.get(TapeIdentity.of(now));
      if (before == null) {
        return Change.CALLS;
      }
      if (change == Change.NONE
          && !(Objects.equals(before.last().exit(), now.last().exit())
              && FileChanges.haveSameOutcome(
                  before.exchanges(), now.exchanges(), recording.foldersFound())
              && Transcript.of(before.exchanges()).equals(Transcript.of(now.exchanges())))) {
        change = Change.ANSWERS;
      }
    }
    return change;
  }

  /** Leaves the scope's tapes as they are, and counts them as used. */
  void keepStored() {
    usage.used(stored().stream().map(StoredTape::id).toList());
  }

  /** Returns the scope's tapes with this tag that are in format 1. */
  List<StoredTape> inFormat1(@Nullable String tag) {
    return calls.stored(tag).stream().filter(each -> each.tape().formatVersion() == 1).toList();
  }

  void delete(List<StoredTape> tapes) {
    var unused =
        repository
            .store()
            .commit(
                tapes.stream()
                    .<TapeChange>map(tape -> new TapeChange.Delete(tape.id(), tape.version()))
                    .toList());
  }
}
