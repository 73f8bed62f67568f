package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.stub.CallCount;
import dev.ccontrol.replay.stub.CommandPattern;
import dev.ccontrol.replay.stub.LoggedCall;
import dev.ccontrol.replay.tape.Exchange;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Checks one reading of a call log against patterns, and words the failures. */
public final class CallVerifier {
  private static final int MOST_SHOWN = 5;

  private final List<LoggedCall> calls;
  private final Function<Launch, Call> imagined;

  /** {@code imagined} makes a call that is never started, with a copy of the scope's secrets. */
  public CallVerifier(List<LoggedCall> calls, Function<Launch, Call> imagined) {
    this.calls = calls;
    this.imagined = imagined;
  }

  /** Throws an {@code AssertionError} unless the number of matching calls is in range. */
  public void verify(CallCount count, CommandPattern pattern) {
    List<Integer> found = matching(pattern);
    if (found.size() < count.min() || found.size() > count.max()) {
      throw failure(
          "expected "
              + count
              + " of\n  "
              + shown(pattern)
              + (found.isEmpty() ? "\nbut there was none." : "\nbut there " + were(found))
              + (found.size() < count.min() ? nearest(pattern) : ""));
    }
  }

  /**
   * Throws an {@code AssertionError} unless each pattern matches a later call than the last did.
   */
  public void verifyInOrder(List<CommandPattern> patterns) {
    int previous = -1;
    for (CommandPattern pattern : patterns) {
      List<Integer> found = matching(pattern);
      int after = previous;
      previous = found.stream().filter(index -> index > after).findFirst().orElse(-1);
      if (previous < 0) {
        throw failure(
            "expected a call of\n  "
                + shown(pattern)
                + (after < 0 ? "" : "\nafter" + list(List.of(after)))
                + "\nbut there was none."
                + (found.isEmpty() ? nearest(pattern) : " Up to that call there " + were(found)));
      }
    }
  }

  private List<Integer> matching(CommandPattern pattern) {
    return IntStream.range(0, calls.size()).filter(i -> matches(pattern, i)).boxed().toList();
  }

  private boolean matches(CommandPattern pattern, int index) {
    return pattern.matches(calls.get(index).program(), calls.get(index).args());
  }

  private String were(List<Integer> found) {
    return (found.size() == 1 ? "was 1:" : "were " + found.size() + ":") + list(found);
  }

  private String nearest(CommandPattern pattern) {
    List<Integer> others =
        IntStream.range(0, calls.size())
            .filter(i -> !matches(pattern, i))
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -likeness(pattern, calls.get(i))))
            .limit(MOST_SHOWN)
            .toList();
    if (others.isEmpty()) {
      return calls.isEmpty() ? "\nNo program was called in this scope." : "";
    }
    boolean looksEqual = calls.get(others.get(0)).commandLine().equals(shown(pattern));
    return "\nThe nearest of the other calls:"
        + list(others)
        + (looksEqual ? "\nThe first differs in a masked value." : "");
  }

  /** The same program counts most, and then the share of characters that start each word alike. */
  private static double likeness(CommandPattern pattern, LoggedCall call) {
    double alike = 0;
    for (String word : pattern.words()) {
      alike += call.args().stream().mapToDouble(arg -> commonStart(word, arg)).max().orElse(0);
    }
    return (pattern.program().equals(call.program()) ? 1 : 0)
        + alike / (Math.max(pattern.words().size(), call.args().size()) + 1);
  }

  private static double commonStart(String one, String other) {
    int same = 0;
    while (same < Math.min(one.length(), other.length())
        && one.charAt(same) == other.charAt(same)) {
      same++;
    }
    return (same + 1.0) / (Math.max(one.length(), other.length()) + 1);
  }

  private String list(List<Integer> indexes) {
    var text = new StringBuilder();
    indexes.stream()
        .limit(MOST_SHOWN)
        .forEach(i -> text.append("\n  call ").append(i + 1).append(": ").append(calls.get(i)));
    int more = indexes.size() - MOST_SHOWN;
    return more > 0 ? text + "\n  and " + more + " more" : text.toString();
  }

  private String shown(CommandPattern pattern) {
    Call call = imagined.apply(Launch.of(pattern.program(), pattern.words()).withPipes());
    return CallFormat.commandLine(
        pattern.program(),
        new LogMasker(secrets -> {}).add(call, List.of(Exchange.of(null))).get().args());
  }

  private static AssertionError failure(String detail) {
    return new AssertionError(ErrorCode.E_ASSERTION_FAILED + ": " + detail);
  }
}
