package dev.ccontrol.replay.internal.conversation;

import dev.ccontrol.replay.text.Bytes;

/**
 * The bytes that a terminal may have echoed. It echoes keys as they come, so where a caller types
 * ahead, two runs with the same answers have the echo in different places. Not thread-safe.
 */
public final class TypedKeys {
  /**
   * How far two outputs are the same but for echo.
   *
   * @param shown the bytes of the earlier output that were passed
   * @param output those of the later one
   * @param whole whether all that is left of the earlier one could be echo
   * @param departed whether they differ next in bytes that cannot be echo
   */
  public record Alignment(int shown, int output, boolean whole, boolean departed) {}

  private final boolean[] keys = new boolean[256];

  /** Notes keys that were sent to a terminal. */
  public void add(Bytes typed) {
    for (int i = 0; i < typed.length(); i++) {
      keys[typed.get(i)] = true;
    }
    keys['\r'] = true;
    keys['\n'] = true;
  }

  /** Aligns up to the last byte of {@code shown} that cannot be echo. */
  public Alignment align(Bytes shown, Bytes output) {
    int end = shown.length();
    while (end > 0 && keys[shown.get(end - 1)]) {
      end--;
    }
    int passed = 0;
    int at = 0;
    while (passed < end && at < output.length()) {
      if (shown.get(passed) == output.get(at)) {
        passed++;
        at++;
      } else if (keys[shown.get(passed)]) {
        passed++;
      } else if (keys[output.get(at)]) {
        at++;
      } else {
        return new Alignment(passed, at, false, true);
      }
    }
    return new Alignment(passed, at, passed == end, false);
  }
}
