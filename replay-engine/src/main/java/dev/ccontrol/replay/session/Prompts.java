package dev.ccontrol.replay.session;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises the prompts of common programs, and the user's own, at the end of some text. */
final class Prompts {
  /** How far back from the end a prompt may begin. */
  private static final int REACH = 512;

  private final List<Pattern> own;

  /** Compiled on first use: most sessions never need it. */
  private static final class Known {
    static final Pattern PROMPT =
        Pattern.compile(
            "(?:"
                + String.join(
                    "|",
                    // python, node
                    ">>>",
                    "^\\.\\.\\.",
                    "^>",
                    // sqlite3
                    "sqlite>",
                    "^[ (x'\"\\d]*\\.\\.\\.>",
                    // gdb, pdb
                    "\\((?:gdb|Pdb)\\)",
                    // mysql
                    "mysql>",
                    "^(?:MariaDB|MySQL) \\[[^\\]]*\\]>",
                    "^ +[-'\"`]>",
                    // psql
                    "^[\\w.-]+[-=^'\"($][*!?]?[#>]",
                    // sh and bash, bare or as the usual start-up files set them
                    "(?:^\\(\\S+\\) )?(?:(?:ba)?sh-\\d+\\.\\d+|\\[[\\w.-]+@[^\\]]+\\]|(?<![\\w.-])[\\w.-]+@[\\w.-]+[: ][^$#]*|^[~/]\\S* ?)?(?<!#)[$#]",
                    // zsh
                    "^(?:[A-Za-z][\\w.-]*|[\\w.-]+@[\\w.-]+ \\S+ )?%",
                    "^[A-Za-z][\\w.-]*#")
                + ") \\z");

    private Known() {}
  }

  Prompts(List<Pattern> patterns) {
    this.own = patterns.isEmpty() ? List.of() : patterns.stream().map(Prompts::atEnd).toList();
  }

  private static Pattern atEnd(Pattern prompt) {
    int flags = prompt.flags();
    String source =
        (flags & Pattern.LITERAL) != 0 ? Pattern.quote(prompt.pattern()) : prompt.pattern();
    // An open quotation or a comment would swallow what is added.
    String close =
        (source.lastIndexOf("\\Q") > source.lastIndexOf("\\E") ? "\\E" : "")
            + ((flags & Pattern.COMMENTS) != 0 ? "\n" : "");
    return Pattern.compile("(?:" + source + close + ")\\z", flags & ~Pattern.LITERAL);
  }

  /** Returns whether a prompt ends at this place in the current line. */
  boolean endsAt(PlainText text, int end) {
    return start(text, text.lineStart(), end) >= 0;
  }

  /**
   * Returns where a prompt begins that ends at {@code end} in the current line, or -1. One of the
   * user's may begin on an earlier line, but not before {@code from}.
   */
  int start(PlainText text, int from, int end) {
    int floor = Math.max(from, end - REACH);
    int line = end;
    while (line > Math.max(floor, text.lineStart()) && text.charAt(line - 1) != '\r') {
      line--;
    }
    if (line == end) {
      return -1;
    }
    for (Pattern prompt : own) {
      int start = find(prompt, text, line, end);
      start = start < 0 && floor < line ? find(prompt, text, floor, end) : start;
      if (start >= 0) {
        return start;
      }
    }
    boolean possible =
        end - line >= 2
            && text.charAt(end - 1) == ' '
            && ">.)$#%".indexOf(text.charAt(end - 2)) >= 0;
    return possible ? find(Known.PROMPT, text, line, end) : -1;
  }

  private static int find(Pattern prompt, PlainText text, int from, int end) {
    Matcher matcher = prompt.matcher(text.view(from, end));
    return matcher.find() && from + matcher.start() < end ? from + matcher.start() : -1;
  }
}
