package dev.ccontrol.replay.fs.internal.harness;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.harness.Value.Kind;
import dev.ccontrol.replay.scenario.ScenarioFormat;
import dev.ccontrol.replay.text.TerminalText;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** A place in a document, read as the type that it should have. Null and absent are the same. */
final class Field {
  private final Source source;
  private final String path;
  private final Value value;

  Field(Source source, String path, Value value) {
    this.source = source;
    this.path = path;
    this.value = value;
  }

  boolean present() {
    return value.kind() != Kind.NULL;
  }

  boolean isObject() {
    return value.kind() == Kind.OBJECT;
  }

  ScenarioFormat.Review review() {
    return source.review();
  }

  Field get(String name) {
    Value member = members().getOrDefault(name, Value.scalar(Kind.NULL, value.line(), ""));
    return new Field(source, path.isEmpty() ? name : path + "." + name, member);
  }

  Set<String> names() {
    return members().keySet();
  }

  private Map<String, Value> members() {
    if (present()) {
      expect(Kind.OBJECT);
    }
    return value.members();
  }

  /**
   * Warns of other members than these: a misspelt {@code assert} would otherwise pass in silence.
   */
  Field knowing(String... known) {
    for (String name : names()) {
      if (!name.equals("$schema") && !List.of(known).contains(name)) {
        review()
            .warn(
                get(name).where()
                    + "is ignored"
                    + (known.length == 0
                        ? ""
                        : "; the fields here are " + String.join(", ", known)));
      }
    }
    return this;
  }

  Field required() {
    if (!present()) {
      throw problem("is missing");
    }
    return this;
  }

  /** Reads the field if it is there. */
  <T> Optional<T> optional(Function<Field, T> reader) {
    return present() ? Optional.of(reader.apply(this)) : Optional.empty();
  }

  /** Reads each item; an absent list is empty. */
  <T> List<T> list(Function<Field, T> reader) {
    var items = new ArrayList<T>();
    if (present()) {
      expect(Kind.LIST);
    }
    for (Value item : value.items()) {
      items.add(reader.apply(new Field(source, path + "[" + items.size() + "]", item)));
    }
    return items;
  }

  String text() {
    return expect(Kind.STRING);
  }

  String pattern() {
    String pattern = text();
    return checked(
        () -> {
          review().pattern(pattern);
          return pattern;
        });
  }

  Path path() {
    try {
      return Path.of(text());
    } catch (InvalidPathException e) {
      throw problem("is not a path: " + e.getReason());
    }
  }

  /** Reads a flag that is false if absent. */
  boolean flag() {
    String text = present() ? expect(Kind.BOOLEAN) : "false";
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw problem("must be true or false, not " + shown());
    }
    return text.equalsIgnoreCase("true");
  }

  /** Reads a whole number that is not negative. One too large for a long is as good as endless. */
  long count() {
    String text = expect(Kind.NUMBER);
    if (!isNumber()) {
      throw problem("must be a whole number from 0, not " + shown());
    }
    return new BigDecimal(text).min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
  }

  boolean isNumber() {
    return (value.kind() == Kind.NUMBER || value.kind() == Kind.PLAIN)
        && value.text().matches("\\d{1,30}(\\.0+)?([eE]\\+?\\d{1,2})?");
  }

  int between(int min, int max) {
    long number = count();
    if (number < min || number > max) {
      throw problem("must be from " + min + " to " + max + ", not " + number);
    }
    return (int) number;
  }

  int index() {
    return between(0, Integer.MAX_VALUE);
  }

  Duration millis() {
    return Duration.ofMillis(count());
  }

  String oneOf(List<String> choices) {
    if (!choices.contains(text())) {
      throw problem("must be one of " + String.join(", ", choices) + ", not " + shown());
    }
    return text();
  }

  <E extends Enum<E>> E constant(Class<E> type) {
    List<String> names = Arrays.stream(type.getEnumConstants()).map(Json::name).toList();
    return type.getEnumConstants()[names.indexOf(oneOf(names))];
  }

  /** Adds this place to the failure of a check that knows nothing of files. */
  <T> T checked(Supplier<T> check) {
    try {
      return check.get();
    } catch (ReplayException e) {
      throw problem("cannot be used: " + e.detail());
    }
  }

  ReplayException problem(String cause) {
    return problem(ErrorCode.E_PROTOCOL, cause);
  }

  ReplayException problem(ErrorCode code, String cause) {
    return new ReplayException(code, where() + cause);
  }

  private String where() {
    return source.at(value.line())
        + (path.isEmpty() ? "the document" : TerminalText.visible(path))
        + " ";
  }

  private String expect(Kind kind) {
    required();
    boolean scalar = kind != Kind.LIST && kind != Kind.OBJECT;
    if (value.kind() != kind && !(scalar && value.kind() == Kind.PLAIN)) {
      throw problem("must be " + kind.description + ", not " + value.kind().description);
    }
    return value.text();
  }

  private String shown() {
    String text = value.text();
    return TerminalText.quote(text.length() > 60 ? text.substring(0, 60) + "..." : text);
  }
}
