package dev.ccontrol.replay.fs.internal.harness;

import java.util.List;
import java.util.Map;

/** A piece of a JSON or YAML document, with the line that it starts on. */
record Value(Kind kind, int line, String text, List<Value> items, Map<String, Value> members) {
  static final int MAX_DEPTH = 32;

  enum Kind {
    NULL("null"),
    STRING("text"),
    NUMBER("a number"),
    BOOLEAN("true or false"),
    /** A YAML scalar without quotes, which is whatever its field needs. */
    PLAIN("text"),
    LIST("a list"),
    OBJECT("an object");

    final String description;

    Kind(String description) {
      this.description = description;
    }
  }

  static Value scalar(Kind kind, int line, String text) {
    return new Value(kind, line, text, List.of(), Map.of());
  }

  static Value list(int line, List<Value> items) {
    return new Value(Kind.LIST, line, "", items, Map.of());
  }

  static Value object(int line, Map<String, Value> members) {
    return new Value(Kind.OBJECT, line, "", List.of(), members);
  }
}
