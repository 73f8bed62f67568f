package dev.ccontrol.replay.internal.engine;

/** The adapters on the classpath. */
public interface Ports {
  /** Returns the adapter for a port, or fails with {@code E_INTERNAL} if there is none. */
  <T> T get(Class<T> port);
}
