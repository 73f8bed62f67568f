package dev.ccontrol.replay.internal.stub;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.stub.CallCount;
import dev.ccontrol.replay.stub.CommandPattern;
import dev.ccontrol.replay.stub.LoggedCall;
import dev.ccontrol.replay.tape.Exchange;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Checks one reading of a call log against patterns, and words the failures. */
public final class CallVerifier {
  private static final int MOST_SHOWN = 5;

  private final List<CallSnapshot.State> calls;
  private final LogMasker ofLog;
  private final Function<Launch, Call> imagined;

  CallVerifier(List<CallSnapshot.State> calls, LogMasker ofLog, Function<Launch, Call> imagined) {
    this.calls = calls;
    this.ofLog = ofLog;
    this.imagined = imagined;
  }

  /** Throws an {@code AssertionError} unless the number of matching calls is in range. */
  public void verify(CallCount count, CommandPattern pattern) {
    List<Integer> found = matching(pattern);
    if (found.size() < count.min() || found.size() > count.max()) {
      var words = new Wording(List.of(pattern));
      throw failure(
          "expected "
              + count
              + " of\n  "
              + words.shown(pattern)
              + (found.isEmpty() ? "\nbut there was none." : "\nbut there " + words.were(found))
              + (found.size() < count.min() ? words.nearest(pattern) : ""));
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
        var words = new Wording(patterns);
        throw failure(
            "expected a call of\n  "
                + words.shown(pattern)
                + (after < 0 ? "" : "\nafter" + words.list(List.of(after)))
                + "\nbut there was none."
                + (found.isEmpty()
                    ? words.nearest(pattern)
                    : " Up to that call there " + words.were(found)));
      }
    }
  }

  private List<Integer> matching(CommandPattern pattern) {
    return IntStream.range(0, calls.size()).filter(i -> matches(pattern, i)).boxed().toList();
  }

  private boolean matches(CommandPattern pattern, int index) {
    Launch launch = calls.get(index).entry().call().launch();
    return pattern.matches(launch.programName(), launch.args());
  }

  /** The parts of one failure's message. A secret in a pattern or a call is masked in both. */
  private final class Wording {
    private final Map<CommandPattern, LogMasker.Entry> asCalls = new HashMap<>();
    private final LogMasker masker;

    Wording(List<CommandPattern> patterns) {
      for (CommandPattern pattern : patterns) {
        Call call = imagined.apply(Launch.of(pattern.program(), pattern.words()).withPipes());
        asCalls.put(pattern, new LogMasker.Entry(call, List.of(Exchange.of(null)), List.of()));
      }
      masker = ofLog.with(asCalls.values());
    }

    private CallSnapshot snapshot(int index) {
      return new CallSnapshot(calls.get(index), masker);
    }

    String shown(CommandPattern pattern) {
      return CallFormat.commandLine(
          pattern.program(), masker.mask(requireNonNull(asCalls.get(pattern))).args());
    }

    String were(List<Integer> found) {
      return (found.size() == 1 ? "was 1:" : "were " + found.size() + ":") + list(found);
    }

    String list(List<Integer> indexes) {
      var text = new StringBuilder();
      for (int i : indexes.subList(0, Math.min(MOST_SHOWN, indexes.size()))) {
        text.append("\n  call ").append(i + 1).append(": ").append(snapshot(i));
      }
      int more = indexes.size() - MOST_SHOWN;
      return more > 0 ? text + "\n  and " + more + " more" : text.toString();
    }

    String nearest(CommandPattern pattern) {
      List<Integer> others =
          IntStream.range(0, calls.size())
              .filter(i -> !matches(pattern, i))
              .boxed()
              .sorted(Comparator.comparingDouble(i -> -likeness(pattern, snapshot(i))))
              .limit(MOST_SHOWN)
              .toList();
      if (others.isEmpty()) {
        return calls.isEmpty() ? "\nNo program was called in this scope." : "";
      }
      return "\nThe nearest of the other calls:" + list(others) + hint(pattern, others.get(0));
    }

    /** Explains a difference that the two command lines do not show. */
    private String hint(CommandPattern pattern, int nearest) {
      String line = snapshot(nearest).commandLine();
      if (line.contains("***") && line.equals(shown(pattern))) {
        return "\nThe first differs in a masked value.";
      }
      Object[] starAsAny =
          pattern.words().stream()
              .map(word -> word.equals("*") ? CommandPattern.any() : word)
              .toArray();
      return matches(CommandPattern.command(pattern.program(), starAsAny), nearest)
              && pattern.words().contains("*")
          ? "\nThe first would match if each * were CommandPattern.any(). A String matches only itself."
          : "";
    }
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

  private static AssertionError failure(String detail) {
    return new AssertionError(ErrorCode.E_ASSERTION_FAILED + ": " + detail);
  }
}
