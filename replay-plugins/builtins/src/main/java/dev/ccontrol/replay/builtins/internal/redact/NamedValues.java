package dev.ccontrol.replay.builtins.internal.redact;

import dev.ccontrol.replay.builtins.internal.Builtin;
import dev.ccontrol.replay.redact.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds {@code name=value}, {@code name: value}, JSON members and XML elements with secret-like
 * names.
 */
public final class NamedValues extends Builtin implements Redactor {
  private static final int SHORTEST_TOKEN = 6;
  private static final int WIDEST_GAP = 40;
  private static final Pattern PARSER_TALK =
      Pattern.compile(
          "(?i)(?:unexpected|unrecognized|expected|illegal|unknown|next|current|last|near) \\z");
  private static final Pattern KEY_TALK =
      Pattern.compile("(?i)(?:api|access|secret|private|license) \\z");
  private static final Pattern IN_CODE =
      Pattern.compile("(?:\\b(?:const|let|var|val) |\\$|(?:^|\\n)[+-]? {2,})\\z");
  private static final Pattern STATE_WORD =
      Pattern.compile("(?:un|in|not|mis).*|.*(?:ed|ing|ory|ble|ent|ure|ion|ess)");

  public NamedValues() {
    super("named-values", true);
  }

  @Override
  public List<Finding> find(String text) {
    var findings = new ArrayList<Finding>();
    for (char separator : new char[] {'=', ':', '>'}) {
      for (int at = text.indexOf(separator); at >= 0; ) {
        at = text.indexOf(separator, examine(text, at, findings));
      }
    }
    return findings;
  }

  /** Looks at both sides of a separator, and returns where to go on. */
  private static int examine(String text, int separator, List<Finding> findings) {
    int nameEnd = separator;
    while (nameEnd > 0
        && separator - nameEnd < WIDEST_GAP
        && " \t\"'\\]".indexOf(text.charAt(nameEnd - 1)) >= 0) {
      nameEnd--;
    }
    int nameStart = SecretName.startOf(text, nameEnd);
    if (nameStart < 0) {
      return separator + 1;
    }
    String name = text.substring(nameStart, nameEnd);
    String before = text.substring(Math.max(0, nameStart - WIDEST_GAP), nameStart);
    SecretName kind =
        SecretName.of(
            name.equalsIgnoreCase("key") && KEY_TALK.matcher(before).find() ? "apikey" : name);
    char sign = text.charAt(separator);
    int start =
        separator + (text.startsWith(":=", separator) || text.startsWith("=>", separator) ? 2 : 1);
    boolean otherSyntax =
        switch (sign) {
          case '>' -> !before.endsWith("<") || nameEnd < separator;
          // Paths, resource names, placeholders and C++.
          case ':' -> before.matches("(?s).*(?:/|:|\\{\\{!*)") || text.startsWith(":", start);
          default ->
              text.startsWith("=", start) || (text.startsWith("~", start) && nameEnd < separator);
        };
    if (kind == SecretName.NONE || otherSyntax || PARSER_TALK.matcher(before).find()) {
      return separator + 1;
    }
    boolean tight = sign != ':' && nameEnd == separator && start == separator + 1;
    // In a shell, a space after a tight "=" ends an empty value.
    while (!tight
        && start < text.length()
        && start - separator < WIDEST_GAP
        && " \t".indexOf(text.charAt(start)) >= 0) {
      start++;
    }
    Value value = Value.at(text, start, before.endsWith("?") || before.endsWith("&"));
    if (value == null) {
      return separator + 1;
    }
    boolean secret;
    if (!value.isLiteral() || (sign == '>' && !text.startsWith("</", value.end()))) {
      secret = false;
    } else if (value.quoted()) {
      secret = kind == SecretName.PASSWORD || isToken(value, name);
    } else if (tight) {
      boolean argument =
          value.isWords()
              && (text.startsWith(",", value.end()) || text.startsWith(")", value.end()));
      secret =
          !argument
              && !(name.startsWith("-") && value.isMetavariable())
              && (kind == SecretName.PASSWORD || value.text().length() >= SHORTEST_TOKEN);
    } else if (sign == '='
        && IN_CODE.matcher(before).find()
        && !value.text().matches("[A-Za-z0-9][\\w+/=~-]*")) {
      secret = false;
    } else if (value.isWords()) {
      secret = kind == SecretName.PASSWORD && isSetting(text, before, sign, value);
    } else {
      secret = value.text().length() >= (kind == SecretName.PASSWORD ? 4 : SHORTEST_TOKEN);
    }
    if (secret) {
      findings.add(value.finding(kind.kind()));
    }
    return secret || value.text().length() > Value.LONGEST_ORDINARY ? value.end() : separator + 1;
  }

  /** A lexer's {@code "token": "identifier"} is not one. */
  private static boolean isToken(Value value, String name) {
    boolean ambiguous = name.matches("(?i)token|auth|credentials");
    return value.text().length() >= SHORTEST_TOKEN
        && value.text().indexOf(' ') < 0
        && !(ambiguous && value.isWords() && value.text().length() < 12);
  }

  /**
   * Returns whether a plain word stands as in a YAML or INI file, and does not describe a state.
   */
  private static boolean isSetting(String text, String before, char sign, Value value) {
    String indent = before.substring(before.lastIndexOf('\n') + 1);
    boolean alone =
        (sign == ':' ? indent.isBlank() : indent.isEmpty())
            && (value.end() == text.length() || text.charAt(value.end()) < ' ');
    return alone
        && value.text().matches("[a-z-]{6,}")
        && !STATE_WORD.matcher(value.text()).matches();
  }
}
