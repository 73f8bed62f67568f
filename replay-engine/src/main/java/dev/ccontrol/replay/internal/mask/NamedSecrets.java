package dev.ccontrol.replay.internal.mask;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells which variables, flags and fields hold secrets. Unlike a redactor, which reads running
 * text, this knows where each value ends, so plain words and values with spaces count too.
 */
final class NamedSecrets {
  private static final Pattern WORD_BREAK = Pattern.compile("[-.]|(?<=[a-z])(?=[A-Z])");
  private static final Pattern NAME =
      Pattern.compile(
          "(?:pass(?:word|wd|phrase)|secret|token|apikey|(?:^|_)(?:pass|creds|credentials?)|._(?:pwd|pw|pat|auth)"
              + "|(?:api|access|secret|private|auth|encryption|signing|license|master|tape|app|account)_key(?:_base)?)"
              + "(?:_?[0-9]+|_(?:value|prod|dev|test|b64|base64))?$");

  /** Flags such as {@code --no-password} take no value; the rest are not credentials. */
  private static final Pattern OTHER_NAME =
      Pattern.compile(
          "^(?:no|ask|with|use|show|prompt|skip|require|print)_|(?:page|next|max|eos|bos|pad|continuation)_token$");

  private static final Pattern SETTING =
      Pattern.compile(
          "(?i:true|false|yes|no|on|off|none|null|auto|[yn]|-|\\**)|[0-9]{1,3}|(?:~|\\.{0,2})/[a-z._][a-z0-9._-]*(?:/[\\w./ -]*)?|/Users/.*");

  /** Their {@code --password} asks for one, and what follows it is a database. */
  private static final Pattern PROMPTING_PROGRAM = Pattern.compile("psql|pg_.*|mysql.*|mariadb.*");

  private NamedSecrets() {}

  static boolean isSecret(String name, String value) {
    String words = WORD_BREAK.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
    return NAME.matcher(words).find()
        && !OTHER_NAME.matcher(words).find()
        && !SETTING.matcher(value).matches();
  }

  /** Returns the values of {@code --name value}, {@code --name=value} and {@code NAME=value}. */
  static List<String> inArguments(String program, List<String> args) {
    var values = new ArrayList<String>();
    Matcher named =
        Pattern.compile("(-{0,2})([\\w.-]{1,80})(?:=(.*))?", Pattern.DOTALL).matcher("");
    for (int i = 0; i < args.size(); i++) {
      if (!named.reset(args.get(i)).matches()) {
        continue;
      }
      String value = named.group(3);
      boolean flag = !named.group(1).isEmpty();
      if (value == null
          && flag
          && i + 1 < args.size()
          && !args.get(i + 1).startsWith("-")
          && !PROMPTING_PROGRAM.matcher(program).matches()) {
        value = args.get(i + 1);
      }
      // With spaces, NAME=value is more likely the start of a shell script.
      if (value != null
          && (flag || value.chars().noneMatch(Character::isWhitespace))
          && isSecret(named.group(2), value)) {
        values.add(value);
      }
    }
    return values;
  }
}
