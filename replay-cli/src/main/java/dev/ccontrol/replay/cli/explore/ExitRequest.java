package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.scenario.Action;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a program was asked to end. Its exit code then says little: a shell passes on that of its
 * last command.
 */
enum ExitRequest {
  NONE,
  /** A command or key such as "quit", after which only a traceback or a signal is a crash. */
  COMMAND,
  /** Ctrl-C or Ctrl-D, on which many scripts end with a traceback. Only a signal is a crash. */
  CONTROL_KEY;

  static final List<String> LINES =
      List.of(
          "quit", "exit", "q", ".quit", ".exit", ":q", "\\q", "/quit", "quit()", "exit()", "bye");
  static final List<String> KEYS = List.of("q", "Q", "Escape", "F10", "Ctrl+X", "Ctrl+Q");
  static final List<String> CONTROL_KEYS = List.of("Ctrl+D", "Ctrl+C");

  /** Returns what an input means to most programs. */
  static ExitRequest of(Action input) {
    if (CONTROL_KEYS.stream().map(Action::key).anyMatch(input::equals)) {
      return CONTROL_KEY;
    }
    return Stream.concat(LINES.stream().map(Inputs::line), KEYS.stream().map(Action::key))
            .map(Inputs::command)
            .anyMatch(Inputs.command(input)::equalsIgnoreCase)
        ? COMMAND
        : NONE;
  }
}
