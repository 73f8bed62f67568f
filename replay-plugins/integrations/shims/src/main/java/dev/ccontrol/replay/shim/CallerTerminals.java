package dev.ccontrol.replay.shim;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.launch.TerminalSize;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Puts the callers' terminals into raw mode and restores them. This JVM does it rather than the
 * scripts, so that calls may overlap on one terminal and a killed one leaves it as it was.
 * Thread-safe.
 */
final class CallerTerminals {
  private static final Pattern SIZE = Pattern.compile("([1-9]\\d*) ([1-9]\\d*)");

  private final String stty;
  private final Map<String, Raw> raw = new HashMap<>();

  private record Raw(String earlierSettings, int calls) {}

  CallerTerminals(String stty) {
    this.stty = stty;
  }

  /** Returns a terminal's size; 24 by 80 if it was never set. */
  TerminalSize size(String device) throws IOException {
    Matcher size = SIZE.matcher(runOn(device, "exec \"$1\" size"));
    return size.matches()
        ? new TerminalSize(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)))
        : TerminalSize.DEFAULT;
  }

  /** Makes a terminal raw until {@link #release}, and returns the settings it had. */
  synchronized String acquire(String device) throws IOException {
    Raw held = raw.get(device);
    String settings =
        held != null
            ? held.earlierSettings()
            : runOn(device, "\"$1\" -g && exec \"$1\" raw -echo -iexten");
    raw.put(device, new Raw(settings, held == null ? 1 : held.calls() + 1));
    return settings;
  }

  synchronized void release(String device) {
    Raw held = requireNonNull(raw.remove(device));
    if (held.calls() > 1) {
      raw.put(device, new Raw(held.earlierSettings(), held.calls() - 1));
      return;
    }
    try {
      runOn(device, "exec \"$1\" \"$3\"", held.earlierSettings());
    } catch (IOException hungUp) {
      // The terminal has hung up, so there is nothing to restore.
    }
  }

  /**
   * Runs a script with a terminal as its stdin, stty as {@code $1} and these values from {@code $3}
   * on. After {@code su}, our own terminal belongs to another user and cannot be opened again, so
   * the script inherits it.
   */
  private String runOn(String device, String script, String... values) throws IOException {
    String[] args =
        Stream.concat(Stream.of(stty, device), Stream.of(values)).toArray(String[]::new);
    return PosixTools.run(
        Redirect.INHERIT, "[ \"$2\" -ef /dev/fd/0 ] || exec <\"$2\"; " + script, args);
  }
}
