package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.internal.launch.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/**
 * Numbers the temporary names in a scope's launches. Calls that run side by side start in another
 * order each time, so numbers given by that order would change the tapes on every recording.
 */
final class TemporaryNumbers {
  private TemporaryNumbers() {}

  /** Goes through the launches alphabetically, and takes those that look like no other first. */
  static void assign(List<Call> calls) {
    if (calls.isEmpty() || !calls.get(0).folders().temporaryPaths().anyKnown()) {
      return;
    }
    var byLooks = new TreeMap<String, List<Call>>();
    for (Call call : calls) {
      String looks = call.launch().programName() + call.folders().withoutNumbers(texts(call));
      byLooks.computeIfAbsent(looks, key -> new ArrayList<>()).add(call);
    }
    byLooks.values().stream()
        .sorted(Comparator.comparing(alike -> alike.size() > 1))
        .flatMap(List::stream)
        .forEach(
            call -> {
              call.folders().abstractedCwd();
              call.launch().args().forEach(call.folders()::abstracted);
            });
  }

  private static List<String> texts(Call call) {
    var texts = new ArrayList<>(call.launch().args());
    texts.add(call.folders().storedCwd());
    return texts;
  }
}
