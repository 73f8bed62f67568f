package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.error.TapeMissException.Kind;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.runtime.settings.Modes;
import dev.ccontrol.replay.internal.storage.index.ProgramTapes;
import dev.ccontrol.replay.mode.CatchUp;
import dev.ccontrol.replay.mode.FallbackMode;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.mode.RecordMode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Applies the record and fallback modes to a miss. */
final class MissPolicy {
  private static final String AGAIN = "Record the session again with --record overwrite.";

  private final Call call;
  private final Modes modes;
  private final TapeAccess access;
  private final ProgramTapes tapes;
  private final CallSequence.@Nullable Slot slot;

  MissPolicy(
      Call call,
      Modes modes,
      ProgramTapes tapes,
      CallSequence.@Nullable Slot slot,
      TapeAccess access) {
    this.access = access;
    this.call = call;
    this.modes = modes;
    this.tapes = tapes;
    this.slot = slot;
  }

  RecordMode recordMode() {
    return call.ask(modes.record(), () -> modes.record().apply(call.context()));
  }

  private FallbackMode fallbackMode() {
    return call.ask(modes.fallback(), () -> modes.fallback().apply(call.context()));
  }

  boolean mayGoLive() {
    return recordMode() != RecordMode.DISABLED || fallbackMode() == FallbackMode.PROXY;
  }

  /**
   * Returns the record mode under which the real program now runs, or throws why it may not.
   *
   * @param resent how many inputs would have to be sent again
   */
  RecordMode decide(TapeMissException miss, int resent) {
    List<String> damage = tapes.damage();
    if (!damage.isEmpty()) {
      throw new ReplayException(
          ErrorCode.E_TAPE_INVALID,
          String.join("\n", damage.subList(0, Math.min(damage.size(), 10)))
              + "\nNo other tape answers this "
              + call.launch().programName()
              + " session and an unreadable one might, so the real program was not started. Put right what is named above, or move that tape away.");
    }
    if (miss.kind() == Kind.AMBIGUOUS) {
      throw miss;
    }
    RecordMode mode = recordMode();
    if (mode == RecordMode.DISABLED && fallbackMode() == FallbackMode.NOT_FOUND) {
      throw refusal(miss, whyDisabled(), howToRecord());
    }

    if (resent > 0 && miss.kind() == Kind.LAUNCH) {
      throw refusal(
          miss, "Output recorded at another terminal size has already been replayed.", AGAIN);
    }
    if (resent > 0 && modes.catchUp() == CatchUp.REFUSE) {
      throw refusal(
          miss,
          "Going live would send "
              + resent
              + " earlier "
              + (resent == 1 ? "input" : "inputs")
              + " again, which --catch-up refuse forbids.",
          AGAIN);
    }
    Optional<String> obstacle = mode == RecordMode.NEW ? access.whyNotLive(call) : Optional.empty();
    if (obstacle.isPresent()) {
      throw refusal(miss, obstacle.get(), AGAIN);
    }
    if (mode == RecordMode.NEW && slot != null && !slot.tryGoLive()) {
      throw refusal(
          miss,
          "This call cannot run for real, since the earlier calls of its scope were only replayed.",
          "Record the whole scope again with --record overwrite.");
    }
    return mode;
  }

  private String whyDisabled() {
    if (modes.preset() == Preset.TEST || (modes.preset() == Preset.PLAY && slot == null)) {
      return "";
    }
    return modes.disabledByCi()
        ? "Recording is disabled, since CI is set."
        : "Recording is disabled.";
  }

  private String howToRecord() {
    if (modes.preset() == Preset.TEST) {
      return ""; // Only the test framework knows its command.
    }
    if (slot != null) {
      return "If the call is intended, record the whole scope with --record overwrite.";
    }
    return modes.preset() == Preset.PLAY
        ? "If it is intended, record it with `ccontrol rec` or `ccontrol proxy`."
        : "If it is intended, record it with --record new (RecordMode.NEW, CCONTROL_RECORD=new).";
  }

  /**
   * Adds why the program may not run, and the advice of the scope's owner or else the usual one.
   */
  private TapeMissException refusal(TapeMissException miss, String why, String usualAdvice) {
    String added =
        (why + access.advice().map(advice -> "\n" + advice).orElse(" " + usualAdvice)).strip();
    return added.isEmpty()
        ? miss
        : new TapeMissException(
            miss.kind(),
            miss.nearestTape().orElse(null),
            miss.headline(),
            access.reword(miss.detail() + "\n" + added));
  }
}
