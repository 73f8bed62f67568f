package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.internal.redact.rules.ValueShape;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Finds credentials in the name of a scope, which becomes a folder and a field of its tapes. A name
 * may spell a value with other punctuation than it has, since a slash would begin another folder.
 */
public final class NameMasker {
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]+");

  private NameMasker() {}

  /**
   * Returns a name with {@code ***} for the known credentials and for those that the rules find.
   */
  public static String mask(String name, Secrets known) {
    Secrets secrets = known.copy();
    secrets.learnText(name);
    if (name.contains("|")) {
      secrets.learnText(name.replace('|', '/')); // A test's parameter has a bar for each slash.
    }
    return mask(name, secrets.longCredentials());
  }

  /**
   * Returns a name with {@code ***} for the known credentials that are not mere words and numbers.
   * A test that passes {@code --token expired-token} may well be named after that.
   */
  public static String maskUnreadable(String name, Secrets known) {
    return mask(
        name,
        known.longCredentials().stream().filter(value -> !ValueShape.isReadable(value)).toList());
  }

  private static String mask(String name, List<String> values) {
    String masked = name;
    for (String value :
        values.stream().sorted(Comparator.comparingInt(String::length).reversed()).toList()) {
      masked = masked.replace(value, Secrets.MASK).replace(value.replace('/', '|'), Secrets.MASK);
      List<String> words = WORD.matcher(value).results().map(MatchResult::group).toList();
      if (String.join("", words).length() >= Secret.LONG && masked.contains(words.get(0))) {
        masked = masked.replaceAll(String.join("[^A-Za-z0-9]+", words), Secrets.MASK);
      }
    }
    return masked;
  }
}
