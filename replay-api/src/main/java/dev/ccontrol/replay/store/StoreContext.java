package dev.ccontrol.replay.store;

import java.util.Map;

/** What a store gets from ccontrol, which implements this and may add methods. */
public interface StoreContext {
  /** Returns the codec between tapes and stored bytes, with the tape filters applied. */
  TapeCodec codec();

  /**
   * Returns whether a filter such as encryption is on, so that nothing read may be cached on disk.
   */
  boolean filtered();

  /** Returns the environment that ccontrol runs in. */
  Map<String, String> environment();
}
