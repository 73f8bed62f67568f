package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.policy.Comparison;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.tape.Tape;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The port for artifacts folders. Failures are {@code E_IO}, or {@code E_PROTOCOL} for a damaged
 * file. Thread-safe.
 */
public interface ArtifactStore {
  /**
   * Creates a folder if need be, before the program starts. Refuses one in which somebody else's
   * file would be replaced.
   */
  Folder claim(Path folder);

  /** Reads a folder. */
  Evidence read(Path folder);

  /** Returns the checksums that a folder lists, by file; empty if it has no list. */
  Optional<Map<String, String>> checksums(Path folder);

  /** Returns the checksum of what a listed file holds now; empty if it is gone. */
  Optional<String> checksum(Path folder, String file);

  /** Returns the outcome of the last run that was compared with a baseline. */
  LastComparison lastComparison(Path baseline);

  /**
   * The outcome of comparing a run with a baseline.
   *
   * @param folder the run's artifacts
   * @param verdict its {@code replay.json} as plain Java
   * @param diff its {@code diff.json}, if it did not match
   * @param mismatch the first difference, if there was one
   * @param rules the rules that applied
   */
  record LastComparison(
      Path folder,
      Object verdict,
      @Nullable Object diff,
      @Nullable RunError mismatch,
      List<Comparison.Rule> rules) {}

  /** A folder that is ready for one run. The program may have been able to write in it. */
  interface Folder {
    /** Returns where it is, with symbolic links resolved. */
    Path path();

    /** Replaces all that earlier runs left. */
    void write(Evidence evidence, @Nullable Tape tape, Normalization normalization);

    /** Adds how the run compared with its baseline. */
    void writeVerdict(Normalization normalization, @Nullable RunError mismatch);
  }
}
