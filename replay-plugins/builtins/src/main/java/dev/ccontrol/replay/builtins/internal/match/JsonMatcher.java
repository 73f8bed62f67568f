package dev.ccontrol.replay.builtins.internal.match;

import dev.ccontrol.replay.builtins.internal.Builtin;
import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.match.MatchResult;
import dev.ccontrol.replay.match.StdinMatcher;
import java.util.List;

/** Accepts the same JSON values, whatever their layout, escapes and order of members. */
public final class JsonMatcher extends Builtin implements StdinMatcher {
  public JsonMatcher() {
    super("json", false);
  }

  @Override
  public MatchResult match(String recorded, String received, MatchingContext context) {
    List<Object> expected = JsonValues.parse(recorded);
    if (expected == null) {
      return MatchResult.mismatch("the recorded input is not JSON");
    }
    List<Object> actual = JsonValues.parse(received);
    return actual == null
        ? MatchResult.mismatch("the input is not JSON")
        : MatchResult.of(expected.equals(actual), "it is another JSON value");
  }
}
