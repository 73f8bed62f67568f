package dev.ccontrol.replay.shim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.ProcessExit;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.stream.Stream;

/** The standard tools, by absolute path: a caller's PATH may lack them, or shim them. */
final class PosixTools {
  static final String SHELL = "/bin/sh";

  private final List<String> folders;

  /** Looks in the system's folders, and then on this PATH. */
  PosixTools(String path) {
    folders =
        Stream.of(("/usr/bin:/bin:" + path).split(":", -1))
            .filter(folder -> folder.startsWith("/"))
            .toList();
  }

  String find(String name) {
    return folders.stream()
        .map(folder -> folder + "/" + name)
        .filter(file -> new java.io.File(file).canExecute())
        .findFirst()
        .orElseThrow(
            () ->
                new ReplayException(
                    ErrorCode.E_IO,
                    "shims need the POSIX tool "
                        + name
                        + ", which is not in /usr/bin, /bin or on the PATH. Install it."));
  }

  /** Returns dash if the system has it, since it starts in half the time of bash; else sh. */
  String fastestShell() {
    return new java.io.File("/bin/dash").canExecute() ? "/bin/dash" : SHELL;
  }

  /** Prepares a script that no signal to our process group ends. */
  static ProcessBuilder script(String text, String... args) {
    var builder = new ProcessBuilder(SHELL, "-c", "trap '' HUP INT QUIT TERM TTOU; " + text, "sh");
    builder.command().addAll(List.of(args));
    builder.environment().clear();
    return builder;
  }

  /** Runs a script and returns its output, which is the exception's message if it fails. */
  static String run(String text, String... args) throws IOException {
    return run(Redirect.from(new java.io.File("/dev/null")), text, args);
  }

  /** Like {@link #run(String, String...)}, with this stdin. */
  static String run(Redirect stdin, String text, String... args) throws IOException {
    Process shell = script(text, args).redirectInput(stdin).redirectErrorStream(true).start();
    try (InputStream stream = shell.getInputStream()) {
      String output = new String(stream.readAllBytes(), UTF_8).strip();
      if (ProcessExit.await(shell) != 0) {
        throw new IOException(output);
      }
      return output;
    }
  }
}
