package dev.ccontrol.replay.internal.template;

import java.util.Map;

/**
 * The values that a session has given for a tape's secrets. Immutable.
 *
 * @param values by the secret's number
 */
public record Bindings(Map<Integer, String> values) {
  public static final Bindings NONE = new Bindings(Map.of());

  public boolean isEmpty() {
    return values.isEmpty();
  }

  @Override
  public String toString() {
    return "Bindings" + values.keySet();
  }
}
