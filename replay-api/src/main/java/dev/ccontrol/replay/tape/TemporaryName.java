package dev.ccontrol.replay.tape;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Says what a replay shows for a temporary name that the caller has not given.
 *
 * @param number the {@code N} of {@code {{tmp:N}}}
 * @param example the recorded path, with placeholders for the folder that held it
 * @param renew when a replay makes up another name like the example
 * @param env the inherited variable that held the name, if one did
 * @param file the path in {@link TapeMeta#reads} of a file that held the name, if one did
 * @param place how many other temporary names came before it in that file
 */
public record TemporaryName(
    int number,
    String example,
    Renew renew,
    @Nullable String env,
    @Nullable String file,
    int place) {
  /** Describes a name that no file held. */
  public TemporaryName(int number, String example, Renew renew, @Nullable String env) {
    this(number, example, renew, env, null, 0);
  }

  /** Returns a copy whose example and file have been changed. */
  public TemporaryName withPaths(UnaryOperator<String> change) {
    return new TemporaryName(
        number, change.apply(example), renew, env, file == null ? null : change.apply(file), place);
  }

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
