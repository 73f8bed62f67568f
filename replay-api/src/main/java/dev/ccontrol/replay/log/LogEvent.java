package dev.ccontrol.replay.log;

import org.jspecify.annotations.Nullable;

/**
 * One line of the log. It holds no known secret.
 *
 * @param level {@code WARNING}, {@code INFO} or {@code DEBUG}
 * @param event a stable word for what happened, such as {@code hit}, {@code miss} or {@code fault}
 * @param session the session's id, if it concerns one
 * @param tape the tape's id, if it concerns one
 * @param message the details, for a person
 */
public record LogEvent(
    System.Logger.Level level,
    String event,
    @Nullable String session,
    @Nullable String tape,
    String message) {

  /** Returns the event as text: {@code [session tape] event: message}, with {@code -} for no id. */
  @Override
  public String toString() {
    return "["
        + (session == null ? "-" : session)
        + " "
        + (tape == null ? "-" : tape)
        + "] "
        + event
        + ": "
        + message;
  }
}
