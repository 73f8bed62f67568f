package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.scenario.Action;
import java.util.List;

/**
 * How a program was asked to end. Its exit code then says little: a shell passes on that of its
 * last command.
 */
enum ExitRequest {
  NONE,
  /** An input such as "quit". Only a signal, or a message that names a source line, is a crash. */
  COMMAND,
  /** Ctrl-C or Ctrl-D, on which many scripts end with a traceback. Only a signal is a crash. */
  CONTROL_KEY;

  static final List<String> LINES =
      List.of(
          "quit", "exit", "q", ".quit", ".exit", ":q", "\\q", "/quit", "exit()", "quit()", "bye");

  /** Returns what an input means to most programs. */
  static ExitRequest of(Action input) {
    if (input.equals(Inputs.CTRL_C) || input.equals(Inputs.CTRL_D)) {
      return CONTROL_KEY;
    }
    return LINES.stream()
            .map(line -> Inputs.command(Inputs.line(line)))
            .anyMatch(Inputs.command(input)::equalsIgnoreCase)
        ? COMMAND
        : NONE;
  }
}
