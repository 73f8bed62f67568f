package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.internal.record.LiveRun;
import dev.ccontrol.replay.internal.record.PartialTapeWriter;
import org.jspecify.annotations.Nullable;

/**
 * The recording of a program that still runs. It is kept as a partial tape, in case of a crash,
 * until it is handed to its scope.
 */
final class PendingSave {
  private final Call call;
  private final LiveRun run;
  private final FinishedRecording.Reason reason;
  private final TapeAccess access;
  private final CallSequence.@Nullable Slot slot;
  private final PartialTapeWriter.PartialTape partial;

  PendingSave(
      Call call,
      LiveRun run,
      FinishedRecording.Reason reason,
      TapeAccess access,
      CallSequence.@Nullable Slot slot) {
    this.call = call;
    this.run = run;
    this.reason = reason;
    this.access = access;
    this.slot = slot;
    this.partial = access.partialTapes().open(call, run::tape, run::changes);
  }

  /** Saves the recording. Call it once the program's transport is closed. */
  void save(boolean screenRead) {
    partial.stop();
    try {
      if (run.transport().broken()) {
        call.warn("not-saved", "the conversation failed part-way, so its recording was not saved");
      } else {
        access.save(run.finish(reason, screenRead), slot);
      }
    } catch (ReplayException e) {
      if (slot != null) {
        access.failed(e); // The scope must not be saved without this call.
      }
      throw partial.rescue(e);
    }
    partial.discard();
  }
}
