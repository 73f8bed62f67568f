package dev.ccontrol.replay.store;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.plugin.Plugin;
import dev.ccontrol.replay.text.Bytes;
import java.util.Map;

/**
 * Transforms documents on their way into and out of any store, for example to encrypt them. Filters
 * encode in plugin order and decode in reverse. Called on any thread.
 */
public interface TapeFilter extends Plugin {
  /** Returns the bytes to store, given the environment that ccontrol runs in. */
  Bytes encode(Bytes document, Map<String, String> environment);

  /**
   * Undoes {@link #encode}. Bytes that this filter did not write are returned as they are.
   *
   * @throws ReplayException {@code E_TAPE_INVALID} with the cause, such as a wrong key
   */
  Bytes decode(Bytes stored, Map<String, String> environment);

  /**
   * Returns whether {@link #encode} changes anything in this environment, for example because a key
   * is set. An inactive filter still decodes, so that it can say what is missing.
   */
  default boolean active(Map<String, String> environment) {
    return true;
  }
}
