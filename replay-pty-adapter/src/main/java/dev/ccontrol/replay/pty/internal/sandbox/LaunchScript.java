package dev.ccontrol.replay.pty.internal.sandbox;

import static dev.ccontrol.replay.pty.internal.posix.ShellExec.quoted;

import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.ShellExec;
import java.util.stream.Collectors;

/**
 * Writes the shell script that turns the shell inside the sandbox into the program. It travels
 * through a pipe, which keeps the variables' values out of the command lines of long-lived
 * processes.
 */
final class LaunchScript {
  private LaunchScript() {}

  /** Returns a raw string. It is one compound command, so nothing runs if it is cut short. */
  static String of(Exec exec) {
    var script = new StringBuilder("{\n");
    ShellExec.exported(exec)
        .forEach(
            (name, value) -> script.append("export ").append(quoted(name + '=' + value) + '\n'));
    String name = exec.argv().get(0);
    if (!exec.env().containsKey("PATH")) {
      script.append("PATH=/usr/bin:/bin\n"); // where env looks then
    }
    if (!name.contains("/")) {
      // To keep the program's argv[0], it is started by name if that finds the same file in the
      // sandbox.
      script.append("test \"$(command -v -- " + quoted(name) + ")\" = " + quoted(exec.path()));
      script.append(" && ").append(start(exec, name));
    }
    return script + start(exec, exec.path()) + "}\n";
  }

  private static String start(Exec exec, String program) {
    return ShellExec.command(exec, program).stream()
        .map(ShellExec::quoted)
        .collect(Collectors.joining(" ", "exec ", " 2>&3 3>&- 5<&-\n"));
  }
}
