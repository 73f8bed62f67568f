package dev.ccontrol.replay.tape;

import org.jspecify.annotations.Nullable;

/**
 * Says what a replay shows for a temporary name that the caller has not given.
 *
 * @param number the {@code N} of {@code {{tmp:N}}}
 * @param example the recorded path, with placeholders for the folder that held it
 * @param renew when a replay makes up another name like the example
 * @param env the inherited variable that held the name, if one did
 */
public record TemporaryName(int number, String example, Renew renew, @Nullable String env) {
  /** When a replay makes up another name. */
  public enum Renew {
    /** Never, since the path was there before the program ran. */
    NEVER,
    /** If something is at the example's path, where nothing was before the program ran. */
    IF_TAKEN,
    /** Always, since the program made the name up. */
    ALWAYS
  }
}
