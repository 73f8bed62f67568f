package dev.ccontrol.replay.console;

import dev.ccontrol.replay.text.Bytes;

/** Input that can be looked at before it is taken, so that the rest is left for the next reader. */
public interface Lookahead extends AutoCloseable {
  /**
   * Blocks for input, and returns up to {@code max} of the bytes that have not been taken. Returns
   * empty bytes at the end of input and once closed.
   */
  Bytes peek(int max);

  /**
   * Removes the first bytes of what the last {@link #peek} returned. Never blocks. In a file it
   * moves the position by any count, also backwards.
   */
  void take(int count);

  /** Ends a blocked {@link #peek}. Called on any thread. */
  @Override
  void close();
}
