package dev.ccontrol.replay.internal.conversation;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a caller found that waited for the screen to settle. The times count from the input.
 *
 * @param busyAfter when its first look ended, if the program was still busy then
 * @param settledAfter when it first found the screen settled, if it ever did
 */
public record Settling(@Nullable Duration busyAfter, @Nullable Duration settledAfter) {
  /** Nobody has looked. */
  public static final Settling UNKNOWN = new Settling(null, null);

  /** Adds a look that ended this long after the input. */
  public Settling withLook(Duration after, boolean settled) {
    if (settledAfter != null || (busyAfter != null && !settled)) {
      return this;
    }
    return settled ? new Settling(busyAfter, after) : new Settling(after, null);
  }

  /** Returns when the first look ended, or null if there was none. */
  public @Nullable Duration firstLook() {
    return busyAfter != null ? busyAfter : settledAfter;
  }
}
