package dev.ccontrol.replay.internal.scenario.capture;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Cuts a row of the screen into phrases that are likely to read the same in another run. */
final class Phrases {
  private static final int LONGEST = 48;

  /** What a row has in the place of noise. No screen holds this character. */
  static final String GAP = "\0";

  private static final Pattern NOISE =
      Pattern.compile(
          """
            \\b (?: Mon | Tue | Wed | Thu | Fri | Sat | Sun ) (?: [a-z]*day )? \\b
          | (?: (?<!\\S) \\d\\d? \\s+ )? \\b (?: Jan | Feb | Mar | Apr | May | Jun | Jul | Aug | Sep | Oct | Nov | Dec )
              [a-z]* ,? \\s+ \\d+ \\S*
          | (?i: \\b pid ) \\W* \\d+
          | (?<!\\S) (?=
              \\S* (?: \\d{4} | \\d [:.,] \\d | \\d [-/] \\w+ [-/] \\d  # ids, times, dates and decimals
                    | \\d [a-zA-Z]+ \\d | (?: [a-z] [A-Z] \\S* ){2}    # random names
                    | \\*\\* | \\w @ \\w )                             # masked secrets, users and hosts
              | (?: \\S* [^\\w\\s] )? / \\w                            # absolute paths
              ) \\S* [^\\s$\\#>] (?: \\s (?: [AP]M | [A-Z]{2,3}T | UTC ) \\b )*
          | (?<![\\w.]) \\d+ \\s? (?: % | (?: [mnµ]?s | sec | seconds? | min | minutes? | [kKMG]i?B? ) \\b )
          """,
          Pattern.COMMENTS);

  /** Columns, frames and bars end a phrase. */
  private static final Pattern BREAK =
      Pattern.compile("[\\x00|\\u2500-\\u257f]|\\s{2,}|([^\\p{L}\\d\\s])\\1{2,}");

  private static final Pattern WORD = Pattern.compile("\\S+");
  private static final Pattern WORD_WITH_DIGIT = Pattern.compile("(?<!\\S)\\S*\\d\\S*");
  private static final Pattern SIGN = Pattern.compile("(?<!\\S)[^\\p{L}\\d\\s]+(?!\\S)");

  private Phrases() {}

  /** Returns a row with {@link #GAP} for what looks like a time, an id, a measure or a path. */
  static String withoutNoise(String row) {
    return NOISE.matcher(row).replaceAll(GAP).replaceAll("\\x00[\\x00 ]*\\x00", GAP);
  }

  /** Returns a row's phrases, with their numbers and signs. */
  static List<String> in(String row) {
    var phrases = new ArrayList<String>();
    for (String part : BREAK.split(withoutNoise(row), -1)) {
      String phrase = part.strip();
      if (phrase.codePoints().anyMatch(Character::isLetterOrDigit)) {
        phrases.add(phrase);
      }
    }
    return phrases;
  }

  /** Returns the runs of words in a phrase that are neither numbers nor signs. */
  static List<String> wordsOf(String phrase) {
    String words = SIGN.matcher(WORD_WITH_DIGIT.matcher(phrase).replaceAll(GAP)).replaceAll(GAP);
    return BREAK
        .splitAsStream(words)
        .map(String::strip)
        .filter(run -> run.codePoints().filter(Character::isLetter).count() >= 2)
        .toList();
  }

  /** Returns what stays of a phrase when its counter counts or its spinner turns. */
  static String shapeOf(String phrase) {
    return SIGN.matcher(phrase).replaceAll("?").replaceAll("\\d+", "0");
  }

  /** Returns as many whole words from the end of a phrase as make a readable wait. */
  static String shortened(String phrase) {
    return WORD.matcher(phrase)
        .results()
        .map(MatchResult::start)
        .filter(start -> phrase.length() - start <= LONGEST)
        .findFirst()
        .map(phrase::substring)
        .orElse(phrase);
  }
}
