package dev.ccontrol.replay.pty.internal.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.spi.ProcessExit;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and sets the terminal through {@code stty}, which starts far sooner than JNA loads. */
final class Stty {
  private static final Pattern SIZE = Pattern.compile("([1-9]\\d*) ([1-9]\\d*)");

  private Stty() {}

  /** Returns the size if stdin and stdout are terminals; 24 by 80 if it was never set. */
  static Optional<TerminalSize> size() {
    if (StreamKind.of(0) != StreamKind.DEVICE || StreamKind.of(1) != StreamKind.DEVICE) {
      return Optional.empty();
    }
    return run("test -t 1 && command -p stty size >&2", "").map(Stty::parseSize);
  }

  static boolean stdoutIsTerminal() {
    return run("test -t 1", "").isPresent();
  }

  private static TerminalSize parseSize(String answer) {
    Matcher size = SIZE.matcher(answer);
    return size.matches()
        ? new TerminalSize(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)))
        : TerminalSize.DEFAULT;
  }

  /** Returns the settings to go back to; empty if stdin is no terminal. */
  static Optional<String> enterRawMode() {
    return run("command -p stty -g >&2 && command -p stty raw -echo -iexten", "");
  }

  /** Puts settings back. A failure is ignored, since it means that the terminal has hung up. */
  static void restore(String settings) {
    run("command -p stty \"$1\"", settings);
  }

  /** Stops this process's group, and returns when it goes on. The shell is stopped with it. */
  static void suspendJob() {
    run("kill -s TSTP 0", "");
  }

  /** Runs a script on this process's stdin and stdout, and returns its stderr if it succeeds. */
  private static Optional<String> run(String script, String argument) {
    var builder =
        new ProcessBuilder("/bin/sh", "-c", "trap '' INT TERM HUP; " + script, "sh", argument)
            .redirectInput(Redirect.INHERIT)
            .redirectOutput(Redirect.INHERIT);
    builder.environment().clear();

    try {
      Process shell = builder.start();
      try (InputStream answer = shell.getErrorStream()) {
        String text = new String(answer.readAllBytes(), UTF_8).strip();
        return ProcessExit.await(shell) == 0 ? Optional.of(text) : Optional.empty();
      }
    } catch (IOException e) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "cannot run stty through /bin/sh to set up the terminal: " + e.getMessage(),
          e);
    }
  }
}
