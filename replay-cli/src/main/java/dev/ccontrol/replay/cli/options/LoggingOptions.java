package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.log.LogEvent;
import dev.ccontrol.replay.log.LogLevel;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** How much is logged on stderr, and in what form. */
public final class LoggingOptions extends OptionGroup {
  private final Arg<Boolean> silent =
      flag("--silent", "Print no log and no summary. Errors are still printed.");

  private final Arg<Boolean> debug =
      flag("--debug", "Log every hit and decision, and show a stack trace with an error.");

  private final Arg<LogLevel> level =
      option(
          "--log-level",
          "LEVEL",
          LogLevel.class,
          "silent, info or debug. info, the default, logs warnings, misses, going live and faults. debug adds each hit, save and delay. This beats --silent and --debug.");

  private final Arg<LogFormat> format =
      option(
              "--log-format",
              "FORMAT",
              LogFormat.class,
              "text (the default), or json for one object a line, with time, level, event, session, tape and message.")
          .byDefault(LogFormat.TEXT);

  private volatile String lineEnd = "\n";

  /** Declares the options. */
  public LoggingOptions() {
    super("Logging");
  }

  /** Returns the level that the options add up to. */
  public LogLevel level() {
    if (level.given()) {
      return level.value();
    }
    return silent.value() ? LogLevel.SILENT : debug.value() ? LogLevel.DEBUG : LogLevel.INFO;
  }

  @Override
  protected void configure(ReplayBuilder builder, PrintWriter err) {
    builder.logLevel(level()).log(event -> print(event, err));
  }

  /**
   * Says whether the terminal on stdout is in raw mode. If the log goes there too, its lines then
   * end in CR LF, as the terminal no longer adds the CR.
   */
  public void terminalIsRaw(boolean raw) {
    lineEnd = raw && stderrIsStdout() ? "\r\n" : "\n";
  }

  /** Logs a command's own warning, unless the log is silent. */
  public void warn(String event, String message, PrintWriter err) {
    if (level() != LogLevel.SILENT) {
      print(new LogEvent(System.Logger.Level.WARNING, event, null, null, message), err);
    }
  }

  /** Prints an event in the chosen format. */
  public void print(LogEvent event, PrintWriter err) {
    err.print((format.value().render(event) + "\n").replace("\n", lineEnd));
    err.flush();
  }

  private static boolean stderrIsStdout() {
    try {
      return Files.isSameFile(Path.of("/dev/fd/1"), Path.of("/dev/fd/2"));
    } catch (IOException e) {
      return false; // One of them is closed.
    }
  }
}
