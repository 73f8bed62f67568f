package dev.ccontrol.replay.cli.command;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.text.OsText;
import dev.ccontrol.replay.text.TerminalText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Gives whatever went wrong a stable code and a message that says what to do. */
public final class ErrorMessages {
  private static final Set<String> GROUP_OPTIONS = Set.of("-h", "--help", "-V", "--version");

  private ErrorMessages() {}

  /** Converts any throwable into the error that the user sees. */
  public static ReplayException explain(Throwable thrown) {
    if (thrown instanceof ReplayException known) {
      return known;
    }
    if (thrown instanceof ParameterException misuse) {
      return usage(describe(misuse), misuse.getCommandLine().getCommandName());
    }
    if (thrown instanceof InvalidPathException path) {
      return new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG, "not a usable path: " + path.getMessage(), thrown);
    }
    if (thrown instanceof IOException || thrown instanceof UncheckedIOException) {
      IOException cause =
          thrown instanceof UncheckedIOException unchecked
              ? requireNonNull(unchecked.getCause())
              : (IOException) thrown;
      return new ReplayException(
          ErrorCode.E_IO,
          "reading or writing failed: "
              + FileErrors.reason(cause)
              + ". Check the path, its permissions and the free space.",
          thrown);
    }
    if (thrown instanceof OutOfMemoryError) {
      return new ReplayException(
          ErrorCode.E_INTERNAL,
          "out of memory ("
              + thrown.getMessage()
              + "). Allow more, for example with CCONTROL_JAVA_OPTS=-Xmx4g.",
          thrown);
    }
    return new ReplayException(
        ErrorCode.E_INTERNAL,
        thrown
            + origin(thrown)
            + ". This is a fault in ccontrol or in a plugin; --debug shows the stack trace.",
        thrown);
  }

  /** Refuses anything but help and version where a command's name belongs. */
  static void refuseStrayWords(String group, Set<String> commands, List<String> args) {
    for (String word : args) {
      if (GROUP_OPTIONS.contains(word)) {
        continue;
      }
      String quoted = TerminalText.quote(optionName(word));
      String choices = String.join(", ", commands);
      throw usage(
          word.startsWith("-") || commands.contains(word)
              ? quoted
                  + " is out of place: options go after the command, which is one of "
                  + choices
              : quoted + " is not a command; use one of " + choices,
          group);
    }
  }

  /** Only a program's arguments and variables may be any bytes. Java could not open such a path. */
  static void refuseUndecodable(ParseResult parsed) {
    for (OptionSpec option : parsed.matchedOptions()) {
      for (String value : option.originalStringValues()) {
        if (!option.longestName().equals("--env") && !OsText.encode(value).isUtf8()) {
          throw new ReplayException(
              ErrorCode.E_CLI_INVALID_ARG,
              "the value of " + option.longestName() + " is not UTF-8. Convert it.");
        }
      }
    }
  }

  private static String describe(ParameterException misuse) {
    if (misuse.getCause() instanceof ReplayException refusal) {
      return (misuse.getArgSpec() instanceof OptionSpec option ? option.longestName() + ": " : "")
          + refusal.detail();
    }
    if (misuse instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
      List<String> similar = unmatched.getSuggestions();
      return "there is no option "
          + TerminalText.quote(optionName(unmatched.getUnmatched().get(0)))
          + (similar.isEmpty() ? "" : " (similar: " + String.join(", ", similar) + ")");
    }
    return String.valueOf(misuse.getMessage());
  }

  /** Leaves out the value of a mistyped option, which may be a secret. */
  private static String optionName(String arg) {
    int equals = arg.indexOf('=');
    return equals < 0 ? arg : arg.substring(0, equals);
  }

  private static ReplayException usage(String problem, String command) {
    return new ReplayException(
        ErrorCode.E_CLI_INVALID_ARG, problem + ". See '" + command + " --help'.");
  }

  /**
   * Names the innermost class outside the JDK, which shows whether a plugin or ccontrol is at
   * fault.
   */
  private static String origin(Throwable thrown) {
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getModuleName() == null) {
        return " in " + frame.getClassName();
      }
    }
    return "";
  }
}
