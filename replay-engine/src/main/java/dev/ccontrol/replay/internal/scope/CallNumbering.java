package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.tape.TapeMeta;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes into the launches of a scope's calls where each stands among the others. */
final class CallNumbering {
  private CallNumbering() {}

  /**
   * Returns the launches with {@code call}, {@code parallel}, {@code step} and {@code after} set.
   *
   * @param launches as they are stored, in the order in which the calls began
   * @param traces one for each launch
   */
  static List<TapeMeta> numbered(List<TapeMeta> launches, List<CallTrace> traces) {
    List<CallOrder.Place> places = CallTrace.placesOf(traces);
    var numbered = new ArrayList<>(launches);
    List<String> keys = launches.stream().map(TapeIdentity::launchOf).toList();
    // Until its temporary names are bound, a call matches any launch that differs only in those.
    Map<String, List<Integer>> byLooks =
        IntStream.range(0, launches.size())
            .boxed()
            .collect(Collectors.groupingBy(i -> TapeIdentity.withoutTemporaryNumbers(keys.get(i))));
    var counts = new HashMap<String, Integer>();
    for (List<Integer> alike : byLooks.values()) {
      boolean parallel = !inSequence(alike.stream().map(places::get).toList());
      for (int i : alike) {
        numbered.set(
            i,
            launches.get(i).toBuilder()
                .call(counts.merge(keys.get(i), 1, Integer::sum))
                .parallel(parallel)
                .step(places.get(i).step())
                .after(places.get(i).after())
                .build());
      }
    }
    return numbered;
  }

  private static boolean inSequence(List<CallOrder.Place> calls) {
    return IntStream.range(1, calls.size()).allMatch(i -> calls.get(i).follows(calls.get(i - 1)));
  }
}
