package dev.ccontrol.replay.internal.playback;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.internal.files.FileReplay;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.Matchers;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.internal.playback.input.Position;
import dev.ccontrol.replay.internal.playback.miss.InputMisses;
import dev.ccontrol.replay.internal.playback.miss.LaunchMisses;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks what a tape demands of a call before an input: its size, files, state hash and prompt. */
final class Preconditions {
  private final Call call;
  private final PlayedHistory history;
  private final InputMisses misses;
  private final FileReplay files;
  private boolean screenRead;
  private @Nullable String stateHash;
  private @Nullable Supplier<TapeMissException> refusal;

  Preconditions(Call call, PlayedHistory history, InputMisses misses, FileReplay files) {
    this.files = files;
    this.call = call;
    this.history = history;
    this.misses = misses;
  }

  /** Forgets the last refusal, and asks the caller for its state if an input is being matched. */
  void beginChoice(boolean afterInput) {
    refusal = null;
    files.lookAgain();
    stateHash = afterInput ? call.stateHash() : null;
  }

  /** Returns the miss for the latest check that failed. */
  @Nullable TapeMissException refusal() {
    return refusal == null ? null : refusal.get();
  }

  /** From now on only tapes of the call's terminal size will do, and this one must be one. */
  void requireSize(TapeEntry current) {
    screenRead = true;
    if (hasOtherSize(current)) {
      throw otherSize(current);
    }
  }

  boolean screenRead() {
    return screenRead;
  }

  boolean hasOtherSize(TapeEntry entry) {
    TerminalSize recorded = entry.tape().meta().pty();
    return recorded != null
        && call.launch().onTerminal()
        && !recorded.equals(call.launch().terminal());
  }

  private TapeMissException otherSize(TapeEntry entry) {
    return LaunchMisses.otherSize(
        call,
        entry,
        requireNonNull(entry.tape().meta().pty()),
        requireNonNull(call.launch().terminal()));
  }

  boolean sizeAndStateAgree(Position position, TapeEntry entry) {
    if (screenRead && hasOtherSize(entry)) {
      refusal = () -> otherSize(entry);
      return false;
    }
    TapeMissException conflict = files.refusal(entry, position.bindings());
    if (conflict != null) {
      refusal = () -> conflict;
      return false;
    }
    String recorded = entry.exchange().pre().stateHash();
    String current = stateHash;
    if (recorded == null
        || current == null
        || new Templates(entry.tape(), call).match(recorded, current, position.bindings())
            != null) {
      return true;
    }
    var reasons = new ArrayList<String>();
    if (Matchers.anyAccepts(
        call,
        call.rules().stateHashMatchers(),
        matcher -> matcher.match(recorded, current, call.context()),
        reasons)) {
      return true;
    }
    refusal = () -> misses.otherState(entry, "state hash", recorded, current, reasons);
    return false;
  }

  /**
   * Compares the last line shown with the one that the tape expects.
   *
   * @param ownOutput whether the output so far is the tape's own. Its prompt is then right even if
   *     somebody has edited the output, and only a pattern is checked.
   */
  boolean promptAgrees(Position position, TapeEntry entry, boolean ownOutput) {
    Precondition pre = entry.exchange().pre();
    String regex = pre.promptRegex();
    String stored = pre.prompt();
    if (entry.index() == 0 || (regex == null && (ownOutput || stored == null))) {
      return true;
    }
    String shown = history.lastLine().get();
    String recorded =
        regex != null
            ? regex
            : new Templates(entry.tape(), call).expand(requireNonNull(stored), position.bindings());
    var reasons = new ArrayList<String>();
    if ((regex != null
            ? Pattern.compile(regex).matcher(shown).find()
            : samePrompt(recorded, shown, entry.foreign()))
        || Matchers.anyAccepts(
            call,
            call.rules().promptMatchers(),
            matcher -> matcher.match(recorded, shown, call.context()),
            reasons)) {
      return true;
    }
    refusal =
        () ->
            misses.otherState(
                entry, "prompt", regex != null ? "/" + regex + "/" : recorded, shown, reasons);
    return false;
  }

  /**
   * A foreign tape's prompt is the text that its caller waited for, so it is the end of the line.
   */
  private boolean samePrompt(String recorded, String shown, boolean foreign) {
    String line = LastLine.EMPTY.after(Bytes.utf8(recorded)).get();
    return foreign
        ? shown.endsWith(line)
        : call.normalizeAnswer(line).equals(call.normalizeAnswer(shown));
  }
}
