package dev.ccontrol.replay.tape;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A mark in a tape's arguments, variables, folder, prompts, input or output that stands for
 * something left out: {@code {{cwd}}}, {@code {{home}}}, {@code {{project}}}, {@code {{tmp}}},
 * {@code {{tmpdir}}}, the temporary name {@code {{tmp:N}}}, or {@code {{secret:N}}}, which for a
 * doubtful value is {@code {{secret:N:CHECK}}}. Recorded text that looks like one gains a {@code !}
 * after the braces, and loses it on replay. A placeholder never spans two chunks.
 *
 * @param start the index of its first brace
 * @param end the index after its last brace
 * @param name what stands between the braces, without any {@code !}
 * @param escaped whether it is only text that looks like a placeholder
 */
public record Placeholder(int start, int end, String name, boolean escaped) {
  /** How a temporary name is written. */
  public enum Form {
    /** Its path as the caller gave it: {@code {{tmp:N}}}. */
    PATH,
    /** Its path with symbolic links resolved: {@code {{tmp:N:real}}}. */
    REAL,
    /** The last component of its path: {@code {{tmp:N:name}}}. */
    NAME
  }

  private static final String SECRET = "secret:";
  private static final String TEMPORARY = "tmp:";
  private static final Pattern SYNTAX =
      Pattern.compile(
          "\\{\\{(!*+)(cwd|home|project|tmp|tmpdir|tmp:[1-9][0-9]{0,8}(?::name|:real)?"
              + "|secret:[1-9][0-9]{0,8}(?::[0-9]{5})?)}}");

  /** Returns the placeholders and look-alikes in a text, in order. */
  public static List<Placeholder> findAll(String text) {
    int first = text.indexOf("{{");
    if (first < 0) {
      return List.of();
    }
    var found = new ArrayList<Placeholder>();
    Matcher matcher = SYNTAX.matcher(text).region(first, text.length());
    while (matcher.find()) {
      found.add(
          new Placeholder(
              matcher.start(), matcher.end(), matcher.group(2), matcher.end(1) > matcher.start(1)));
    }
    return found;
  }

  /** Returns the placeholder for a tape's secret of this number. */
  public static String forSecret(int number) {
    return "{{" + SECRET + number + "}}";
  }

  /**
   * Returns the placeholder for a doubtful value with this check, or for a credential if it is
   * null.
   */
  public static String forSecret(int number, @Nullable String check) {
    return check == null ? forSecret(number) : "{{" + SECRET + number + ":" + check + "}}";
  }

  /** Returns the number of the secret that this stands for, or 0 if it is a folder or escaped. */
  public int secretNumber() {
    return numberAfter(SECRET);
  }

  /** Returns the placeholder for a tape's temporary name of this number. */
  public static String forTemporary(int number, Form form) {
    return "{{"
        + TEMPORARY
        + number
        + (form == Form.PATH ? "" : form == Form.REAL ? ":real" : ":name")
        + "}}";
  }

  /**
   * Returns the number of the temporary name that this stands for, or 0 if it is none or escaped.
   */
  public int temporaryNumber() {
    return numberAfter(TEMPORARY);
  }

  /** Returns how the temporary name that this stands for is written. */
  public Form form() {
    return name.endsWith(":real") ? Form.REAL : name.endsWith(":name") ? Form.NAME : Form.PATH;
  }

  /** Returns the first tape format that has this placeholder. In earlier ones it is mere text. */
  public int firstFormat() {
    return name.startsWith("tmp") && !name.equals("tmp") ? 2 : 1;
  }

  private int numberAfter(String kind) {
    if (escaped || !name.startsWith(kind)) {
      return 0;
    }
    int colon = name.indexOf(':', kind.length());
    return Integer.parseInt(name, kind.length(), colon < 0 ? name.length() : colon, 10);
  }

  /** Returns the five digits that a doubtful value must hash to, or null for anything else. */
  public @Nullable String check() {
    int colon = name.indexOf(':', SECRET.length());
    return secretNumber() == 0 || colon < 0 ? null : name.substring(colon + 1);
  }
}
