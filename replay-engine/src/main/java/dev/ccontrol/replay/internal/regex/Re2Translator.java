package dev.ccontrol.replay.internal.regex;

import java.util.ArrayDeque;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Prepares a pattern for RE2/J. It spells out {@code \d}, {@code \w} and {@code \s}, which RE2/J
 * limits to ASCII, and refuses what RE2/J would read otherwise than documented or never finish
 * compiling. All other syntax is left to RE2/J.
 */
final class Re2Translator {
  static final String WORD = "\\p{L}\\p{M}\\p{Nd}\\p{Nl}\\p{Pc}";
  private static final String SPACE = "\\t-\\r\\x{85}\\p{Z}";

  /** RE2/J expands counted repetitions, so nested ones could fill the memory. */
  private static final long MAX_EXPANDED = 50_000;

  /** What each shorthand stands for inside brackets, where it cannot be negated as a whole. */
  private static final Map<String, String> SHORTHANDS =
      Map.of(
          "\\d", "\\p{Nd}",
          "\\D", "\\P{Nd}",
          "\\w", WORD,
          "\\W",
              "\\p{No}\\p{Pd}\\p{Ps}\\p{Pe}\\p{Pi}\\p{Pf}\\p{Po}\\p{S}\\p{Z}\\p{C}\\x{1f300}-\\x{1faff}",
          "\\s", SPACE,
          "\\S",
              "\\x00-\\x08\\x0e-\\x1f!-\\x{84}\\x{86}-\\x{9f}\\x{a1}-\\x{167f}\\x{1681}-\\x{1c7f}\\p{L}\\x{1c89}-\\x{1fff}\\x{200b}-\\x{2027}\\x{202a}-\\x{202e}\\x{2030}-\\x{205e}\\x{2060}-\\x{2fff}\\x{3001}-\\x{10ffff}");

  private static final String ESCAPE =
      "\\\\(?:[pPxuUb]\\{[^}]*}|[pP].|x\\p{XDigit}{2}|u\\p{XDigit}{4}|U\\p{XDigit}{8}|.)";
  private static final String NAMED_CLASS = "\\[:\\^?[a-z]+:]";
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\[\\^?+(?<members>]?+(?:%s|\\\\.|[^]\\\\])*+)]|\\{(?:\\d+,)?(?<count>\\d{1,4}),?}|\\(\\?(?:<?[=!]|P?<\\w+>|[a-zA-Z-]*[:)])|%s|."
              .formatted(NAMED_CLASS, ESCAPE));
  private static final Pattern MEMBER =
      Pattern.compile(
          "(?s)%s|&&|--|~~|(?<low>%s|.)(?:-(?!-)(?<high>%2$s|.))?".formatted(NAMED_CLASS, ESCAPE));

  private final StringBuilder result = new StringBuilder();
  private final StringBuilder padded = new StringBuilder();
  private boolean foldsCase;
  private boolean hasWordBoundary;

  /** Throws {@link IllegalArgumentException} with the reason for a refusal. */
  Re2Translator(String pattern) {
    var sizesBeforeGroups = new ArrayDeque<Long>();
    long size = 0;
    long lastSize = 0;
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
      String text = token.group();
      if (token.group("count") != null) {
        long repeated = lastSize * Math.max(1, Long.parseLong(token.group("count")));
        size += repeated - lastSize;
        lastSize = repeated;
        refuseIf(
            size > MAX_EXPANDED, "its counted repetitions add up to more than " + MAX_EXPANDED);
      } else if (text.startsWith("(")) {
        refuseIf(text.endsWith("=") || text.endsWith("!"), "look-around is not supported");
        foldsCase |= text.contains("i") && !text.endsWith(">");
        if (!text.endsWith(")")) {
          sizesBeforeGroups.push(size);
        }
      } else if (text.equals(")")) {
        lastSize = size - (sizesBeforeGroups.isEmpty() ? 0 : sizesBeforeGroups.pop());
      } else if (text.matches("\\\\[bB<>]")) {
        hasWordBoundary = true;
        text = text.equals("\\B") ? text : "\\b";
      } else if (!text.matches("[*+?|^$]|\\\\[Az]")) {
        size++;
        lastSize = 1;
        String character = token.group("members") == null ? single(text) : bracketed(token);
        result.append(character);
        padded.append(PaddedText.padPattern(character));
        continue;
      }
      result.append(text);
      padded.append(text);
    }
  }

  String result() {
    return result.toString();
  }

  /** Returns the pattern for {@link PaddedText}. */
  String padded() {
    return padded.toString();
  }

  boolean hasWordBoundary() {
    return hasWordBoundary;
  }

  private String single(String token) {
    refuseIf(token.equals("["), "a [ is never closed");
    if (hasUnfoldable(token, token)) {
      return "(?-i:" + withHexAsX(token) + ")";
    }
    if (token.equals("\\W")) {
      return "[^" + WORD + "]";
    }
    return SHORTHANDS.containsKey(token) ? "[" + SHORTHANDS.get(token) + "]" : range(token, token);
  }

  private String bracketed(Matcher token) {
    var members = new StringBuilder(token.group().startsWith("[^") ? "[^" : "[");
    for (Matcher member = MEMBER.matcher(token.group("members")); member.find(); ) {
      String low = member.group("low");
      String high = member.group("high");
      refuseIf(
          "[".equals(low) || member.group().matches("&&|--|~~"),
          "nested classes and the operators &&, -- and ~~ are not supported; write \\[ for a bracket");
      if (low == null) {
        members.append(member.group());
      } else if (SHORTHANDS.containsKey(low)) {
        members.append(SHORTHANDS.get(low)).append(high == null ? "" : "\\-" + member(high));
      } else {
        members.append(high == null ? member(low) : range(low, high));
      }
    }
    return members.append(']').toString();
  }

  private String member(String token) {
    return token.equals("-") ? "\\-" : SHORTHANDS.getOrDefault(token, range(token, token));
  }

  /** Checks a range, or one token given as both its ends, and returns it in RE2/J's spelling. */
  private String range(String low, String high) {
    refuseIf(low.matches("\\\\\\d"), "back-references and octal escapes are not supported");
    refuseIf(low.matches("\\\\([QC]|b\\{.*)"), low + " is not supported");
    if (hasUnfoldable(low, high)) {
      refuseIf(
          hasUnfoldable(low, low) || hasUnfoldable(high, high),
          "a class cannot ignore the case of U+1C80 to U+1C88");
      return range(low, "\\x{1c7f}") + range("\\x{1c89}", high);
    }
    return low.equals(high) ? withHexAsX(low) : withHexAsX(low) + "-" + withHexAsX(high);
  }

  /** RE2/J 1.8 never finishes folding the case of nine old Cyrillic forms. */
  private boolean hasUnfoldable(String low, String high) {
    return foldsCase && codePoint(low) <= 0x1c88 && codePoint(high) >= 0x1c80;
  }

  private static String withHexAsX(String token) {
    return token.matches("\\\\[uU].+")
        ? "\\x{" + Integer.toHexString(codePoint(token)) + "}"
        : token;
  }

  private static int codePoint(String token) {
    return token.matches("\\\\[xuU].+")
        ? Integer.parseInt(token.substring(2).replaceAll("[{}]", ""), 16)
        : token.codePointBefore(token.length());
  }

  private static void refuseIf(boolean condition, String reason) {
    if (condition) {
      throw new IllegalArgumentException(reason);
    }
  }
}
