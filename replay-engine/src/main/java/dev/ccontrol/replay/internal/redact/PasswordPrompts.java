package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.internal.redact.rules.Vocabulary;
import dev.ccontrol.replay.text.TerminalText;
import java.util.Locale;

/** Tells by its words whether a prompt asks for a password. */
public final class PasswordPrompts {
  private static final int LONGEST_PROMPT = 1024;

  private PasswordPrompts() {}

  /** Returns whether the last line of a text asks for a password. */
  public static boolean asks(String prompt) {
    String line = lastLine(prompt);
    // Most prompts end in "$" or ">", and need not wait for the vocabulary to load.
    boolean possible =
        !(line.endsWith("$") || line.endsWith(">"))
            || line.toLowerCase(Locale.ROOT).startsWith("pass");
    return possible && Vocabulary.occurs("password-prompt", line);
  }

  /**
   * Returns whether the last line names a password at all, which is enough if the answer is hidden.
   */
  static boolean mentions(String prompt) {
    return Vocabulary.occurs("password-mention", lastLine(prompt));
  }

  private static String lastLine(String text) {
    String line = TerminalText.withoutEscapes(text).stripTrailing();
    return line.substring(Math.max(line.lastIndexOf('\n') + 1, line.length() - LONGEST_PROMPT));
  }
}
