package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.internal.conversation.NotInstalled;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.internal.record.TapeFinisher;
import dev.ccontrol.replay.internal.runtime.settings.Modes;
import dev.ccontrol.replay.internal.storage.index.ArgsBucket;
import dev.ccontrol.replay.internal.storage.index.LaunchGroup;
import dev.ccontrol.replay.internal.storage.index.ProgramTapes;
import dev.ccontrol.replay.mode.Preset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records and replays that a program is not installed. */
final class MissingProgram {
  private MissingProgram() {}

  /** Returns whether any of these tapes was recorded with the program installed. */
  static boolean hasRun(ProgramTapes tapes) {
    return tapes.all().stream().anyMatch(MissingProgram::hasRun);
  }

  private static boolean hasRun(@Nullable ArgsBucket bucket) {
    return bucket != null
        && bucket.tapes().stream().anyMatch(stored -> !NotInstalled.is(stored.tape()));
  }

  /**
   * Records a call whose program was not found, unless that is more likely a fault of this machine
   * or a typing error than what the caller meant to test.
   *
   * @param empty a recording of the launch, to which the outcome is added
   * @return whether the call has been recorded. Its scope may still refuse to save it
   */
  static boolean record(
      LaunchException failure,
      FinishedRecording empty,
      TapeAccess access,
      CallSequence.@Nullable Slot slot) {
    if (!failure.isNotInstalled()) {
      return false;
    }
    Call call = empty.call();
    Modes modes = call.settings().modes();
    String program = call.launch().programName();
    boolean overwrite = empty.reason() == FinishedRecording.Reason.OVERWRITE;
    if (slot != null && !overwrite && slot.displacesTapes()) {
      // The scope's later calls can still be replayed, as this one had no effect.
      call.warn(
          "not-saved",
          access.reword(
              "no tape has this call, and "
                  + program
                  + " is not installed. If that is the outcome to record, pass --record overwrite"));
      return false;
    }
    if (slot == null) {
      ProgramTapes tapes = access.tapesOf(program);
      boolean runFails = modes.preset() != Preset.DEFAULT && modes.preset() != Preset.TEST;
      if ((runFails && !modes.saveOnFailure())
          || (overwrite ? hasRun(tapes.withArgs(TapeFinisher.storedArgs(call))) : hasRun(tapes))) {
        return false;
      }
    }
    access.save(empty.withTape(empty.tape().withExchanges(List.of(NotInstalled.exchange()))), slot);
    if (slot == null) {
      call.warn("not-installed", savedWarning(program));
    } else {
      slot.end();
    }
    return true;
  }

  static String savedWarning(String program) {
    return program
        + " is not installed, and that has been recorded (if it is a mistake, put it right and pass --record overwrite)";
  }

  /** Fails as the real start did, if that is all that a launch's tapes say. */
  static void replay(
      Call call, LaunchGroup group, TapeAccess access, CallSequence.@Nullable Slot slot) {
    if (NotInstalled.is(group.first().tape())
        && group.samples().stream().allMatch(stored -> NotInstalled.is(stored.tape()))
        && (slot == null || slot.claim(group))) {
      String id = group.first().id();
      access.used(List.of(id));
      call.context().follow(group.first().tape(), id);
      if (slot != null) {
        slot.end();
      }
      throw LaunchException.notFound(
          access.reword(
              call.launch().programName()
                  + " was not found when "
                  + id
                  + " was recorded. If it is installed now, record again with --record overwrite"));
    }
  }
}
