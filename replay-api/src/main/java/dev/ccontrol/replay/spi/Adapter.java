package dev.ccontrol.replay.spi;

/**
 * The service under which an adapter's Guice module is found. An implementation is a {@code
 * com.google.inject.Module} that binds ports. Plugins do not need this.
 */
public interface Adapter {
  /**
   * Returns whether only scenarios and the tape tools use this module's ports. It is then wired
   * when one of them is first used, so that recording and replaying start sooner.
   */
  default boolean onDemand() {
    return false;
  }
}
