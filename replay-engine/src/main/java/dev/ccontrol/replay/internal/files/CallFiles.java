package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.Candidate;
import dev.ccontrol.replay.tape.FileState;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files of one call, whether it is replayed or recorded. Not thread-safe. */
public final class CallFiles {
  private final Call call;
  private final FileTracker tracker;
  private final FileReplay replay;
  private final CallDescriptors descriptors;
  private @Nullable WatchedPaths watched;

  CallFiles(Call call, FileTracker tracker) {
    this.call = call;
    this.tracker = tracker;
    this.descriptors = new CallDescriptors(call, this);
    this.replay = new FileReplay(call, tracker, this);
  }

  /**
   * Returns the candidates that were given the files that this call is given.
   *
   * @throws TapeMissException if there are none
   */
  public List<Candidate> matching(List<Candidate> candidates) {
    for (Candidate candidate : candidates) {
      Map<String, FileState.Digest> reads = candidate.group().meta().reads();
      if (reads != null && (!reads.isEmpty() || tracker.mayBeGivenFiles(call))) {
        return given().matching(candidates, replay);
      }
    }
    return candidates;
  }

  public FileReplay replay() {
    return replay;
  }

  /** Takes note of how the files are, just before the real program starts. */
  public FileWatch watch() {
    return new FileWatch(call, tracker, watched(), digests(), descriptors, given().read());
  }

  WatchedPaths watched() {
    if (watched == null) {
      watched = tracker.watchedBy(call);
    }
    return watched;
  }

  CallDescriptors descriptors() {
    return descriptors;
  }

  FileDigests digests() {
    return new FileDigests(call, watched(), tracker.disk());
  }

  private GivenFiles given() {
    return new GivenFiles(call, watched(), digests(), descriptors, tracker);
  }
}
