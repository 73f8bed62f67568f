package dev.ccontrol.replay.store;

import dev.ccontrol.replay.plugin.Plugin;

/**
 * Opens the stores of one backend. The first provider, in plugin order, that accepts a location
 * gets it.
 */
public interface TapeStoreProvider extends Plugin {
  /** Returns whether a location, as given to {@code --tapes}, is of this backend. Does no I/O. */
  boolean accepts(String location);

  /** Opens a store, which its caller closes. */
  TapeStore open(String location, StoreContext context);
}
