package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.text.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A call as its shim describes it.
 *
 * @param program the shimmed name
 * @param args the arguments, which need not be text
 * @param cwd the working folder; empty if it has been removed
 * @param environment all the variables
 * @param nullStdin whether stdin is {@code /dev/null}
 * @param terminal whether stdin, stdout and stderr are all terminals
 * @param device whether stdout is a terminal or another device
 * @param sameOutput whether stdout and stderr lead to the same place
 */
record CallRequest(
    String program,
    List<Bytes> args,
    Bytes cwd,
    List<Bytes> environment,
    boolean nullStdin,
    boolean terminal,
    boolean device,
    boolean sameOutput) {

  /** Returns the variables as text. Of two with one name, the first counts. */
  Map<String, String> variables() {
    var variables = new HashMap<String, String>();
    for (Bytes variable : environment) {
      int equals = variable.indexOf('=', 0);
      if (equals > 0) {
        variables.putIfAbsent(
            variable.slice(0, equals).text(), variable.slice(equals + 1, variable.length()).text());
      }
    }
    return variables;
  }
}
