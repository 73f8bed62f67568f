package dev.ccontrol.replay.store;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.TerminalText;
import java.util.HashSet;
import java.util.List;

/** The rules for tape ids, which every {@link TapeStore} applies. */
public final class TapeIds {
  /** What every id ends in. */
  public static final String EXTENSION = ".json5";

  private TapeIds() {}

  /**
   * Returns the id if it is a relative path that ends in {@value #EXTENSION} and has no part that
   * is empty or begins with a dot.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} otherwise
   */
  public static String requireValid(String id) {
    String path = "/" + id;
    if (!id.endsWith(EXTENSION)
        || path.contains("//")
        || path.contains("/.")
        || id.indexOf(0) >= 0) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          TerminalText.quote(id)
              + " cannot name a tape; use a path inside the store that ends in .json5 and has no"
              + " part that begins with a dot, such as git/status.json5");
    }
    return id;
  }

  /**
   * Checks the ids of one commit.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if one is not valid or occurs twice
   */
  public static void requireValid(List<TapeChange> changes) {
    var seen = new HashSet<String>();
    for (TapeChange change : changes) {
      if (!seen.add(requireValid(change.id()))) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG,
            change.id() + " is changed twice in one commit; give each tape one change");
      }
    }
  }
}
