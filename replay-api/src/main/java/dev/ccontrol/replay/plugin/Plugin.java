package dev.ccontrol.replay.plugin;

/**
 * The common part of every extension point. To drop one in, give it a public constructor without
 * parameters and list it in {@code META-INF/services/} under the name of the interface it
 * implements, such as {@code dev.ccontrol.replay.match.StdinMatcher}. One instance serves all
 * sessions of a {@code Replay}, so it must be thread-safe.
 *
 * <p>Where there are several of one kind, any matcher may accept, and all that any redactor finds
 * is masked. Normalizers, decorators and tape filters each get the result of the one before, and
 * filters run in reverse on reading. The first name generator that is on names the tapes, and the
 * first store that accepts a location opens it. Those that are handed to the builder run last.
 *
 * <p>Two plugins of one kind with the same name are {@code E_CLI_INVALID_ARG}. A matcher or
 * decorator that throws fails the session with {@code E_INTERNAL}.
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
