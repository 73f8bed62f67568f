package dev.ccontrol.replay.internal.launch.placeholder;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The values that a call has given for a tape's secrets and temporary names, by their numbers.
 * Immutable.
 *
 * @param values the credentials, which may differ from the recorded ones
 * @param doubtful the doubtful values, which equal the recorded ones
 * @param temporary the paths of the temporary names, or the last component if only that was given
 */
public record Bindings(
    Map<Integer, String> values, Map<Integer, String> doubtful, Map<Integer, String> temporary) {
  public static final Bindings NONE = new Bindings(Map.of());

  /** Binds only credentials. */
  public Bindings(Map<Integer, String> values) {
    this(values, Map.of(), Map.of());
  }

  /** Returns whether no credential has been given. */
  public boolean isEmpty() {
    return values.isEmpty();
  }

  /** Returns these bindings with a value for a secret, unless it has one. */
  public Bindings withDefault(int number, String value, boolean isDoubtful) {
    return get(number) != null
        ? this
        : isDoubtful ? withDoubtful(number, value) : withCredential(number, value);
  }

  @Nullable String get(int number) {
    return values.containsKey(number) ? values.get(number) : doubtful.get(number);
  }

  Bindings withCredential(int number, String value) {
    return new Bindings(with(values, number, value), doubtful, temporary);
  }

  Bindings withDoubtful(int number, String value) {
    return new Bindings(values, with(doubtful, number, value), temporary);
  }

  Bindings withTemporary(int number, String path) {
    return new Bindings(values, doubtful, with(temporary, number, path));
  }

  private static Map<Integer, String> with(Map<Integer, String> map, int number, String value) {
    var copy = new TreeMap<>(map);
    copy.put(number, value);
    return copy;
  }

  @Override
  public String toString() {
    return "Bindings" + values.keySet() + doubtful.keySet() + temporary;
  }
}
