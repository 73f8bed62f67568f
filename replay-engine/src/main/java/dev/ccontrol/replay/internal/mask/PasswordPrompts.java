package dev.ccontrol.replay.internal.mask;

import dev.ccontrol.replay.text.TerminalText;
import java.util.regex.Pattern;

/** Tells by its words whether a prompt asks for a password. */
public final class PasswordPrompts {
  private static final int LONGEST_PROMPT = 1024;
  private static final Pattern PROMPT =
      Pattern.compile(
          "(?<![a-z])(?:pass ?(?:word|wd|phrase|code)|passwort|kennwort|mot de passe|contraseña|senha|пароль|密码|パスワード"
              + "|pin|otp|secret|token|(?:api|access|secret|private|unseal|encryption)[ _-]?key|(?:verification|security|mfa|2fa) code)"
              + "(?: (?:for|of|to|from) .*| again| ?[(\\[].*[)\\]])? ?(?:[:?：›]|: ?\\[.*\\])\\s*$|^pass(?:word|phrase)>?\\s*$",
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

  private PasswordPrompts() {}

  /** Judges the last line of a text. */
  public static boolean asks(String prompt) {
    String line = TerminalText.withoutEscapes(prompt).stripTrailing();
    return PROMPT
        .matcher(
            line.substring(Math.max(line.lastIndexOf('\n') + 1, line.length() - LONGEST_PROMPT)))
        .find();
  }
}
