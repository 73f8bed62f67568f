package dev.ccontrol.replay.error;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * No tape has an answer. Its code is {@code E_TAPE_MISS}. The message holds no known secret, nor
 * what was sent in the place of a masked one, nor input at a new prompt past the end of a tape.
 */
public final class TapeMissException extends ReplayException {
  /** What kind of miss it is. Later releases may add kinds. */
  public enum Kind {
    /** No tape has this command, environment, folder, kind, size, tag or call. */
    LAUNCH,
    /** No tape of this launch has this input anywhere. */
    NEVER_RECORDED,
    /**
     * The input was recorded earlier or later in the conversation, or the call later in its scope.
     */
    OUT_OF_ORDER,
    /**
     * The input was recorded here, but after other answers, at another prompt or in another state.
     */
    OTHER_STATE,
    /** The recording stops here, and the caller sent more or waited longer. */
    TAPE_ENDS,
    /** Tapes answer differently, and nothing on them tells them apart, as with two passwords. */
    AMBIGUOUS,
    /** Recorded exchanges or calls were left unplayed, and all were required. */
    INCOMPLETE,
    /** A file that the call names or changes is not as it was, or may not be written. */
    FILES
  }

  private final Kind kind;
  private final String headline;
  private final @Nullable String nearestTape;

  /** Creates a miss; {@code nearestTape} is null when no tape comes close. */
  public TapeMissException(Kind kind, @Nullable String nearestTape, String detail) {
    this(kind, nearestTape, detail.lines().findFirst().orElse(""), detail);
  }

  /** Creates a miss whose {@link #headline} is not simply the first line of its detail. */
  public TapeMissException(
      Kind kind, @Nullable String nearestTape, String headline, String detail) {
    super(ErrorCode.E_TAPE_MISS, detail);
    this.headline = headline;
    this.kind = kind;
    this.nearestTape = nearestTape;
  }

  /** Returns what missed, in one line and without the comparison or any advice. */
  public String headline() {
    return headline;
  }

  /** Returns what kind of miss this is. */
  public Kind kind() {
    return kind;
  }

  /** Returns the id of the tape that came closest. */
  public Optional<String> nearestTape() {
    return Optional.ofNullable(nearestTape);
  }
}
