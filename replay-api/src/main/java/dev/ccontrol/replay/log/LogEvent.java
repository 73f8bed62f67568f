package dev.ccontrol.replay.log;

import org.jspecify.annotations.Nullable;

/**
 * One line of the log. It holds no known secret.
 *
 * <p>The warnings are {@code drift} (a forced catch-up got another answer), {@code size} and {@code
 * kind} (the tape was recorded on another terminal or connection), {@code damaged}, {@code
 * unknown-field}, {@code background}, {@code kept}, {@code not-saved}, {@code partial}, {@code
 * settings}, {@code stopped}, {@code unread}, {@code unwatched}, {@code waiting} and {@code watch}.
 *
 * <p>At {@code INFO} there are {@code miss} (the real program takes over), {@code fault}, {@code
 * partial}, {@code waiting} (a replay on pipes has waited three seconds for input) and {@code
 * summary}.
 *
 * <p>At {@code DEBUG}, the steps of a replay are {@code hit}, {@code miss}, {@code normalization},
 * {@code matcher}, {@code decorator} and {@code latency}. What became of a recording is {@code
 * saved}, {@code extended}, {@code replaced} or {@code unchanged}. A {@code notice} says that a
 * hint or a clean-up failed.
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
