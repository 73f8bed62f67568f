package dev.ccontrol.replay.internal.paths;

import dev.ccontrol.replay.text.Bytes;
import java.util.regex.Pattern;

/** Tells where a path or a file's name begins and ends in a text that has one char per byte. */
public final class PathText {
  /** What may stand right before a path although it ends in a letter or slash. */
  private static final Pattern LEAD_IN =
      Pattern.compile(
          "(?:\u001b\\[[0-9;:?]*[A-Za-z]|\u001b\\(B|://|(?:^|[\\s'\"])(?:-[A-Za-z]|@)|\\\\[nrt])\\z");

  /** No file system allows a longer name. */
  private static final int LONGEST_NAME = 255;

  private PathText() {}

  /** Returns a text with one char for each byte of its UTF-8. */
  public static String encode(String text) {
    return Bytes.utf8(text).latin1();
  }

  /** Reverses {@link #encode}. */
  public static String decode(String bytes) {
    return Bytes.ofLatin1(bytes).text();
  }

  /** Returns whether an absolute path can begin here, rather than go on. */
  public static boolean startsPath(String text, int at) {
    return startsAfter(text, at, "/.~}");
  }

  /** Returns whether a file's name can begin here. */
  static boolean startsName(String text, int at) {
    return startsAfter(text, at, ".");
  }

  private static boolean startsAfter(String text, int at, String joining) {
    if (at == 0) {
      return true;
    }
    String before = decode(text.substring(Math.max(0, at - 24), at));
    int last = before.codePointBefore(before.length());
    return (!inName(last) && joining.indexOf(last) < 0) || LEAD_IN.matcher(before).find();
  }

  /** Full stops end a sentence, unless more of a name follows them. */
  public static boolean endsName(String text, int end) {
    int next = end;
    while (next < text.length() && text.charAt(next) == '.') {
      next++;
    }
    return next == text.length() || !inName(characterAt(text, next));
  }

  /** Returns the end of the name that begins here, if it has no spaces or the like. */
  static int endOfWord(String text, int start) {
    int limit = endOfSegment(text, start);
    int end = start;
    while (end < limit && (isContinuation(text.charAt(end)) || !endsName(text, end))) {
      end++;
    }
    return end;
  }

  /** Returns the end of the longest name that could begin here. */
  static int endOfSegment(String text, int start) {
    int limit = Math.min(text.length(), start + LONGEST_NAME);
    int end = start;
    while (end < limit && text.charAt(end) != '/' && text.charAt(end) >= ' ') {
      end++;
    }
    return end;
  }

  /** Returns whether a letter or digit stands here. */
  static boolean isLetterOrDigit(String text, int at) {
    return at < text.length()
        && (isContinuation(text.charAt(at)) || Character.isLetterOrDigit(characterAt(text, at)));
  }

  private static boolean isContinuation(char oneByte) {
    return (oneByte & 0xc0) == 0x80;
  }

  private static int characterAt(String text, int at) {
    char first = text.charAt(at);
    return first < 0x80
        ? first
        : decode(text.substring(at, Math.min(text.length(), at + 4))).codePointAt(0);
  }

  private static boolean inName(int character) {
    return Character.isLetterOrDigit(character) || "_-+@".indexOf(character) >= 0;
  }
}
