package dev.ccontrol.replay.builtins.internal.redact;

import java.util.BitSet;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a name says about the value beside it. */
enum SecretName {
  NONE,
  /** A person may have chosen the value, so it can be a plain word. */
  PASSWORD,
  /** The value is generated, or the name has other uses, so a plain word is not one. */
  TOKEN;

  private static final int LONGEST = 80;
  private static final String[] ENDINGS = {
    "password",
    "passwd",
    "passphrase",
    "pass",
    "pwd",
    "secret",
    "token",
    "key",
    "base",
    "credential",
    "credentials",
    "auth",
    "signature"
  };

  /** How the endings end, which rules out most names at a glance. */
  private static final BitSet LAST_TWO = new BitSet();

  static {
    for (String ending : ENDINGS) {
      LAST_TWO.set(lastTwo(ending, ending.length()));
    }
  }

  private static final Pattern WORD_BREAK = Pattern.compile("[-.]|(?<=[a-z])(?=[A-Z])");
  private static final Pattern PASSWORDS =
      Pattern.compile(
          "pass(?:word|wd|phrase)$|(?:^|_)(?:pwd|secret)$|(?:db|user|admin|root|smtp|mail|proxy|ftp|ssh|redis|mysql|pg|store|key)_?pass$");
  private static final Pattern TOKENS =
      Pattern.compile(
          "(?:secret|token|(?:^|_)(?:pass|auth|credentials?)|(?:amz|goog)_signature"
              + "|(?:api|access|secret|private|auth|encryption|signing|license|master|tape|app|account)_?key(?:_base)?)$");
  private static final Pattern OTHERS =
      Pattern.compile(
          "(?:^|_)(?:no|ask|with|use|show|prompt|skip|require|print|is|has)_[a-z]+$|(?:page|next|max|eos|bos|pad|unk|continuation|cancellation)_?token$");

  /** Returns where the name that ends at an index starts, or -1 if it cannot be a secret's. */
  static int startOf(String text, int end) {
    if (end < 3) {
      return -1;
    }
    if (!LAST_TWO.get(lastTwo(text, end))) {
      return -1;
    }
    for (String ending : ENDINGS) {
      if (text.regionMatches(true, end - ending.length(), ending, 0, ending.length())) {
        int start = end - ending.length();
        while (start > 0 && end - start < LONGEST && isNameChar(text.charAt(start - 1))) {
          start--;
        }
        return start;
      }
    }
    return -1;
  }

  private static int lastTwo(String text, int end) {
    return (text.charAt(end - 2) & 0x5f) << 7 | (text.charAt(end - 1) & 0x5f);
  }

  static boolean isNameChar(char c) {
    return c < 0x80 && (Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.');
  }

  static SecretName of(String name) {
    String words = WORD_BREAK.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
    if (name.equals("PWD") || name.equals("PASS") || OTHERS.matcher(words).find()) {
      return NONE;
    }
    return PASSWORDS.matcher(words).find() ? PASSWORD : TOKENS.matcher(words).find() ? TOKEN : NONE;
  }

  String kind() {
    return name().toLowerCase(Locale.ROOT);
  }
}
