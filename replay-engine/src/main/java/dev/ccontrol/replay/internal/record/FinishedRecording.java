package dev.ccontrol.replay.internal.record;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.Tape;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A finished recording on its way to the store.
 *
 * @param call the call that made it
 * @param tape the conversation
 * @param reason why the real program ran
 * @param endedTape the tape at whose end the call went live
 * @param screenRead whether the caller read the screen, so that the terminal's size is part of what
 *     was recorded
 * @param vainWaitMillis how long the caller waited in vain before it cut the recording
 * @param folderArgs the positions of the arguments that named a folder before the program began
 */
public record FinishedRecording(
    Call call,
    Tape tape,
    Reason reason,
    @Nullable StoredTape endedTape,
    boolean screenRead,
    long vainWaitMillis,
    Set<Integer> folderArgs) {

  /** Wraps a tape that did not come from running a program just now. */
  public static FinishedRecording of(Call call, Tape tape) {
    return new FinishedRecording(call, tape, Reason.MISS, null, false, 0, Set.of());
  }

  /** Why the real program ran, which decides what becomes of a tape with the same inputs. */
  public enum Reason {
    /** No tape had the answer. One with the same inputs is kept beside the new one. */
    MISS,
    /**
     * The program runs whatever the tapes have, as under {@code rec}. A tape with the same inputs
     * is kept, and the recording dropped.
     */
    ALWAYS,
    /** A tape with the same inputs is replaced. */
    OVERWRITE
  }

  public FinishedRecording withTape(Tape other) {
    return new FinishedRecording(
        call, other, reason, endedTape, screenRead, vainWaitMillis, folderArgs);
  }

  /** Returns the arguments at {@link #folderArgs}, as the tape spells them. */
  public List<String> foldersFound() {
    List<String> args = tape.meta().args();
    return folderArgs.stream().filter(at -> at < args.size()).map(args::get).toList();
  }
}
