package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.tape.TemporaryName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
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
    // Such calls may take each other's tapes, so nothing can depend on one of them in particular.
    var interchangeable = new HashMap<Integer, List<CallOrder.Place>>();
    for (List<Integer> alike : byLooks.values()) {
      List<CallOrder.Place> group = alike.stream().map(places::get).toList();
      if (!inSequence(group) && alike.stream().map(keys::get).distinct().count() > 1) {
        group.forEach(place -> interchangeable.put(place.step(), group));
      }
    }
    var counts = new HashMap<String, Integer>();
    for (List<Integer> alike : byLooks.values()) {
      boolean parallel = !inSequence(alike.stream().map(places::get).toList());
      // Parallel calls of mktemp begin in any order, but their names' numbers are the same each
      // time.
      Comparator<Integer> order =
          Comparator.comparing(
              i ->
                  parallel
                      ? launches.get(i).temporary().stream()
                          .mapToInt(TemporaryName::number)
                          .min()
                          .orElse(0)
                      : 0);
      for (int i : alike.stream().sorted(order).toList()) {
        numbered.set(
            i,
            launches.get(i).toBuilder()
                .call(counts.merge(keys.get(i), 1, Integer::sum))
                .parallel(parallel)
                .step(places.get(i).step())
                .after(demanded(places.get(i), interchangeable))
                .build());
      }
    }
    return numbered;
  }

  /**
   * Returns the steps that a call must wait for. In place of a step from a group that it does not
   * follow as a whole, it waits for what that step waited for.
   */
  private static List<Integer> demanded(
      CallOrder.Place call, Map<Integer, List<CallOrder.Place>> interchangeable) {
    var steps = new TreeSet<Integer>();
    var seen = new HashSet<Integer>();
    var open = new ArrayDeque<>(call.after());
    while (!open.isEmpty()) {
      int step = open.remove();
      List<CallOrder.Place> group = interchangeable.getOrDefault(step, List.of());
      if (group.stream().allMatch(call::follows)) {
        steps.add(step);
      } else if (seen.add(step)) {
        group.stream()
            .filter(each -> each.step() == step)
            .forEach(each -> open.addAll(each.after()));
      }
    }
    return List.copyOf(steps);
  }

  private static boolean inSequence(List<CallOrder.Place> calls) {
    return IntStream.range(1, calls.size()).allMatch(i -> calls.get(i).follows(calls.get(i - 1)));
  }
}
