package dev.ccontrol.replay.internal.storage;

import static java.util.Objects.requireNonNullElse;

import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.NotInstalled;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.echo.Alignment;
import dev.ccontrol.replay.internal.echo.EchoAligner;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.runtime.settings.Modes;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.text.Bytes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares a new recording with a stored tape, whatever the timing of either. */
final class RecordingComparison {
  private final FinishedRecording recording;
  private final TapeIdentity identity;
  private @Nullable Transcript transcript;

  RecordingComparison(FinishedRecording recording) {
    this.recording = recording;
    this.identity = TapeIdentity.of(recording.tape());
  }

  TapeIdentity identity() {
    return identity;
  }

  private Transcript transcript() {
    if (transcript == null) {
      transcript = Transcript.of(recording.tape().exchanges());
    }
    return transcript;
  }

  boolean hasSameIdentity(Tape old) {
    return old.formatVersion() > 0
        && old.meta().call() == recording.tape().meta().call()
        && fits(old)
        && identity.equals(TapeIdentity.of(readsNothingElse(old) ? withNewReads(old) : old));
  }

  /**
   * Returns whether the old tape matches any files, or the recording's further ones are what the
   * old tape's program wrote.
   */
  private boolean readsNothingElse(Tape old) {
    Map<String, FileState.Digest> before = old.meta().reads();
    if (before == null) {
      return true;
    }
    Set<String> written = pathsOf(FileChanges.of(recording.tape().exchanges()));
    written.retainAll(pathsOf(FileChanges.of(old.exchanges())));
    var now = new HashMap<>(readsOf(recording.tape()));
    var then = new HashMap<>(before);
    // A file that only one of them found, and both wrote, was left over from an earlier run.
    written.removeIf(path -> now.containsKey(path) == then.containsKey(path));
    now.keySet().removeAll(written);
    then.keySet().removeAll(written);
    return now.equals(then);
  }

  private Tape withNewReads(Tape old) {
    return old.withMeta(old.meta().toBuilder().reads(recording.tape().meta().reads()).build());
  }

  private static Set<String> pathsOf(List<FileChange> changes) {
    return changes.stream().map(FileChange::path).collect(Collectors.toCollection(HashSet::new));
  }

  private static Map<String, FileState.Digest> readsOf(Tape tape) {
    return requireNonNullElse(tape.meta().reads(), Map.of());
  }

  /** Compares the outcome, since the exchange in which a change is seen can depend on timing. */
  private boolean hasSameFiles(Tape old) {
    List<Exchange> fresh = recording.tape().exchanges();
    List<Exchange> stored =
        recording.tape().last().cut() && old.exchanges().size() > fresh.size()
            ? old.exchanges().subList(0, fresh.size())
            : old.exchanges();
    return readsOf(old).equals(readsOf(recording.tape()))
        && FileChanges.haveSameOutcome(stored, fresh, recording.foldersFound());
  }

  /** Returns whether the old tape says that this launch found no program, which has run now. */
  boolean disproves(Tape old) {
    return NotInstalled.is(old)
        && !NotInstalled.is(recording.tape())
        && identity.launch().equals(TapeIdentity.of(old).launch());
  }

  private boolean fits(Tape old) {
    return !recording.screenRead()
        || Objects.equals(old.meta().pty(), recording.tape().meta().pty());
  }

  /** Returns whether the old tape already holds all that was recorded. */
  boolean addsNothingTo(Tape old) {
    if (!hasSameIdentity(old)
        || NotInstalled.is(old) != NotInstalled.is(recording.tape())
        || old.meta().parallel() != recording.tape().meta().parallel()
        || !hasSameFiles(old)) {
      return false;
    }
    if (recording.reason() == FinishedRecording.Reason.MISS
        && Annotations.typedAhead(recording.tape().exchanges())
            < Annotations.typedAhead(old.exchanges())) {
      return false;
    }
    if (outlasts(old)
        || (recording.reason() == FinishedRecording.Reason.MISS
            && !exchangeStarts(old, false).containsAll(exchangeStarts(recording.tape(), true)))) {
      return false;
    }
    Exchange last = recording.tape().last();
    Transcript before = Transcript.of(old.exchanges());
    if (!last.cut()) {
      return Objects.equals(last.exit(), old.last().exit()) && transcript().equals(before);
    }
    boolean waitedLonger =
        recording.vainWaitMillis() > old.last().durationMillis() || recording.endedTape() != null;
    return before.startsWith(transcript()) && !(old.last().cut() && waitedLonger);
  }

  /**
   * Returns the offsets in its input at which the exchanges of a tape on pipes begin. Lines that
   * were read together share an exchange, which cannot answer a caller who waits between them.
   */
  private static Set<Long> exchangeStarts(Tape tape, boolean onlyAwaited) {
    var ends = new HashSet<Long>();
    List<Exchange> exchanges = tape.meta().kind() == TapeKind.PIPES ? tape.exchanges() : List.of();
    long sent = 0;
    for (Exchange exchange : exchanges) {
      Input input = exchange.input();
      if (!onlyAwaited || !Annotations.has(exchange, Annotations.TYPED_AHEAD)) {
        ends.add(sent);
      }
      Bytes bytes = input == null ? null : Keystrokes.of(input, false);
      sent += bytes == null ? 0 : bytes.length();
    }
    return ends;
  }

  /**
   * Returns whether a tape with the same inputs may have gone another way because of a credential,
   * which no tape shows. One in the conversation may explain any answer; one that the program
   * inherited, its exit.
   */
  boolean mayDifferByCredential(Tape old) {
    Tape fresh = recording.tape();
    Secrets secrets = recording.call().secrets();
    boolean otherExit =
        old.last().exit() != null
            && fresh.last().exit() != null
            && !old.last().exit().equals(fresh.last().exit());
    if (!identity.holdsCredential()) {
      return otherExit && secrets != null && secrets.revision() > 0;
    }
    EchoAligner aligner = recording.call().aligner();
    boolean bothEnded = old.last().exit() != null && fresh.last().exit() != null;
    return otherExit
        || (bothEnded
            ? !aligner.same(old.exchanges(), fresh.exchanges())
            : aligner.align(old.exchanges(), fresh.exchanges()) == null);
  }

  /**
   * Returns whether this is a failed run of a command such as {@code rec}, and the tape a good one.
   */
  boolean spoils(Tape old) {
    Modes modes = recording.call().settings().modes();
    ExitStatus now = recording.tape().last().exit();
    ExitStatus before = old.last().exit();
    boolean isWholeRun =
        recording.call().scope() == null
            && modes.preset() != Preset.DEFAULT
            && modes.preset() != Preset.TEST;
    return isWholeRun
        && !modes.saveOnFailure()
        && now != null
        && !now.success()
        && before != null
        && before.success();
  }

  /** Returns whether a miss led to the same conversation, with a longer wait before a signal. */
  boolean outlasts(Tape old) {
    List<Exchange> fresh = recording.tape().exchanges();
    return recording.reason() == FinishedRecording.Reason.MISS
        && fresh.size() == old.exchanges().size()
        && IntStream.range(0, fresh.size())
            .anyMatch(
                i ->
                    Annotations.watchedMillis(fresh.get(i))
                        > Annotations.watchedMillis(old.exchanges().get(i)))
        && transcript().equals(Transcript.of(old.exchanges()));
  }

  /** Returns whether the old tape was cut, and the recording says all that it does and goes on. */
  boolean continues(Tape old) {
    if (old.formatVersion() == 0
        || old.last().exit() != null
        || !fits(old)
        || !identity.startsWith(TapeIdentity.of(old))) {
      return false;
    }
    // From the first further input that was typed ahead, the output may lack what the old tape ends
    // in.
    List<Exchange> exchanges = recording.tape().exchanges();
    int end = Math.min(old.exchanges().size(), exchanges.size());
    while (end < exchanges.size()
        && !Annotations.has(exchanges.get(end), Annotations.TYPED_AHEAD)) {
      end++;
    }
    Alignment alignment =
        recording.call().aligner().alignAfterBanners(old.exchanges(), exchanges.subList(0, end));
    return alignment != null && alignment.coversShown();
  }
}
