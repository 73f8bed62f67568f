package dev.ccontrol.replay.builtins.internal.match;

import dev.ccontrol.replay.builtins.internal.Builtin;
import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.match.MatchResult;
import dev.ccontrol.replay.match.StdinMatcher;
import java.util.regex.Pattern;

/** Accepts input that has the same words, whatever white space stands around and between them. */
public final class WhitespaceMatcher extends Builtin implements StdinMatcher {
  private static final Pattern SPACE = Pattern.compile("[\\s\\h]++");

  public WhitespaceMatcher() {
    super("whitespace", false);
  }

  @Override
  public MatchResult match(String recorded, String received, MatchingContext context) {
    return MatchResult.of(
        words(recorded).equals(words(received)), "it differs in more than white space");
  }

  private static String words(String text) {
    return SPACE.matcher(text).replaceAll(" ").strip();
  }
}
