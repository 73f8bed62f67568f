package dev.ccontrol.replay.context;

import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import java.util.Map;
import java.util.Optional;

/**
 * One session as its matchers, decorators and mode functions see it. They all get the same object,
 * whose answers follow the conversation. ccontrol implements it, and may add methods.
 */
public interface MatchingContext {
  /** Returns the session's id, as in the logs. */
  String id();

  /** Returns what the caller asked to start, with secrets unmasked. */
  Launch launch();

  /** Returns the last line shown before the current input, without escapes. */
  String prompt();

  /** Returns the index of the current exchange; 0 is the start-up. */
  int exchangeIndex();

  /** Returns the current exchange's input as the caller sent it; empty at the start-up. */
  Optional<Input> input();

  /** Returns the tape being played or saved, if there is one. */
  Optional<Tape> tape();

  /** Returns that tape's id in its store, once it has one. */
  Optional<String> tapeId();

  /** Returns a thread-safe map for the user's own values, which lives as long as the session. */
  Map<String, Object> attributes();
}
