package dev.ccontrol.replay.fs.internal.harness;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.scenario.ScenarioFormat;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a document came from.
 *
 * @param file null for a driver's request, which is one line
 */
record Source(@Nullable Path file, ScenarioFormat.Review review) {
  /** Returns how a message about this line begins. */
  String at(int line) {
    return file == null ? "" : file + ":" + line + ": ";
  }

  ReplayException malformed(int line, String cause) {
    return new ReplayException(ErrorCode.E_PROTOCOL, at(line) + cause);
  }

  ReplayException tooDeep(int line) {
    return malformed(line, "lists and objects are nested more than " + Value.MAX_DEPTH + " deep");
  }

  ReplayException repeated(int line, String name) {
    return malformed(line, "the field " + TerminalText.quote(name) + " is given twice; remove one");
  }
}
