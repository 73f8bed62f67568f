package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.text.TerminalText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a terminal's size from the command line. */
public final class SizeOption {
  private static final Pattern SIZE = Pattern.compile("(\\d{1,9})[xX](\\d{1,9})");

  private SizeOption() {}

  /** Parses {@code ROWSxCOLS}. The error calls the value by the name given. */
  public static TerminalSize parse(String name, String text) {
    Matcher parts = SIZE.matcher(text);
    if (!parts.matches()) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          name + " is " + TerminalText.quote(text) + "; use ROWSxCOLS, such as 24x80.");
    }
    return new TerminalSize(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
  }
}
