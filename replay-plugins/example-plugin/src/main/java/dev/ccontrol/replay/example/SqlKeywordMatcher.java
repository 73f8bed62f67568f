package dev.ccontrol.replay.example;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.match.MatchResult;
import dev.ccontrol.replay.match.StdinMatcher;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lets {@code SELECT 1;} replay a tape that recorded {@code select 1;}. Names, strings and comments
 * must still be equal, since their letter case can change the answer.
 */
public final class SqlKeywordMatcher implements StdinMatcher {
  /** A string, a quoted name, a comment or a word. */
  private static final Pattern TOKEN =
      Pattern.compile("'[^']*+'?|\"[^\"]*+\"?|`[^`]*+`?|--.*+|\\w++");

  private static final Set<String> STATEMENTS =
      words("select insert update delete create drop alter with begin commit rollback explain");
  private static final Set<String> KEYWORDS =
      words(
          "all and as asc between by case desc distinct else end exists from group having in index inner into is join key left like "
              + "limit not null offset on or order outer primary set table then union values view when where");

  /** Called by {@link java.util.ServiceLoader}. */
  public SqlKeywordMatcher() {}

  private static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }

  @Override
  public String name() {
    return "sql-keywords";
  }

  @Override
  public MatchResult match(String recorded, String received, MatchingContext context) {
    String statement = withLowerCaseKeywords(recorded);
    if (!STATEMENTS.contains(statement.strip().split("\\W", 2)[0])) {
      return MatchResult.mismatch("the recorded input is not an SQL statement");
    }
    return MatchResult.of(
        statement.equals(withLowerCaseKeywords(received)),
        "it differs in more than the letter case of SQL keywords");
  }

  private static String withLowerCaseKeywords(String sql) {
    return TOKEN
        .matcher(sql)
        .replaceAll(
            token -> {
              String lower = token.group().toLowerCase(Locale.ROOT);
              boolean keyword = STATEMENTS.contains(lower) || KEYWORDS.contains(lower);
              return Matcher.quoteReplacement(keyword ? lower : token.group());
            });
  }
}
