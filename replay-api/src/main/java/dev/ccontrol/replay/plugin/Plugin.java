package dev.ccontrol.replay.plugin;

/**
 * The common part of every extension point. To drop one in, give it a public constructor without
 * parameters and list it in {@code META-INF/services/} under the name of the interface it
 * implements, such as {@code dev.ccontrol.replay.match.StdinMatcher}. One instance serves all
 * sessions of a {@code Replay}, so it must be thread-safe.
 */
public interface Plugin {
  /**
   * Returns the name that options use, unique among plugins of one kind. By default the class's.
   */
  default String name() {
    return getClass().getName();
  }

  /** Returns the plugin's place: lower runs first, and equal ones run in order of name. */
  default int order() {
    return 0;
  }

  /** Returns whether being on the classpath is enough; if not, the user must ask for it by name. */
  default boolean enabledByDefault() {
    return true;
  }
}
