package dev.ccontrol.replay.builtins.internal.match;

import dev.ccontrol.replay.builtins.internal.Builtin;
import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.match.MatchResult;
import dev.ccontrol.replay.match.StdinMatcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads the recorded input as a regular expression that the whole input must match. */
public final class RegexMatcher extends Builtin implements StdinMatcher {
  public RegexMatcher() {
    super("regex", false);
  }

  @Override
  public MatchResult match(String recorded, String received, MatchingContext context) {
    try {
      return MatchResult.of(
          Pattern.matches(recorded, received),
          "it does not match the recorded input as a regular expression");
    } catch (PatternSyntaxException e) {
      return MatchResult.mismatch(
          "the recorded input is not a regular expression: " + e.getDescription());
    } catch (StackOverflowError e) {
      return MatchResult.mismatch(
          "the input is too long for the recorded regular expression; repeat a character class in place of a group");
    }
  }
}
