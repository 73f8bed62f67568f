package dev.ccontrol.replay.internal.scenario.capture;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The counters and spinners of a session: phrases that were changing by themselves at an input. */
final class RestlessPhrases {
  /**
   * How often a phrase has changed since the last input, when last, and with what longest pause.
   */
  private record Changes(int count, long last, long longestPause) {}

  private record Place(int row, String shape) {}

  private final Set<String> shapes = new HashSet<>();

  RestlessPhrases(List<Moment> moments) {
    List<String> before = List.of();
    for (Moment moment : moments) {
      var changes = new HashMap<Place, Changes>();
      for (Frame frame : moment.frames()) {
        for (int row = 0; row < frame.lines().size(); row++) {
          String old = row < before.size() ? before.get(row) : "";
          if (!old.equals(frame.lines().get(row))) {
            note(row, Phrases.in(old), frame, changes);
          }
        }
        before = frame.lines();
      }
      changes.forEach(
          (place, seen) -> {
            // A count of progress that has come to rest is what the person waited for.
            if (seen.count() > 1 && moment.millis() - seen.last() < 2 * seen.longestPause()) {
              shapes.add(place.shape());
            }
          });
    }
  }

  private static void note(int row, List<String> old, Frame frame, Map<Place, Changes> changes) {
    List<String> oldShapes = old.stream().map(Phrases::shapeOf).toList();
    for (String phrase : Phrases.in(frame.lines().get(row))) {
      String shape = Phrases.shapeOf(phrase);
      if (oldShapes.contains(shape) && !old.contains(phrase)) {
        changes.merge(
            new Place(row, shape),
            new Changes(1, frame.millis(), 0),
            (seen, next) ->
                new Changes(
                    seen.count() + 1,
                    next.last(),
                    Math.max(seen.longestPause(), next.last() - seen.last())));
      }
    }
  }

  boolean includes(String phrase) {
    return shapes.contains(Phrases.shapeOf(phrase));
  }
}
