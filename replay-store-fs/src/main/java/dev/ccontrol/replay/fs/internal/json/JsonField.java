package dev.ccontrol.replay.fs.internal.json;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.json.JsonValue.Kind;
import dev.ccontrol.replay.text.TerminalText;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a place in a document as the type that it should have. A null value counts as absent. Every
 * failure is a {@link DocumentException} that names the file, the line and the field.
 */
public final class JsonField {
  private static final JsonValue ABSENT = new JsonValue(Kind.NULL, null);

  private final @Nullable JsonField parent;
  private final String name;
  private final int index;
  private final JsonValue value;

  private JsonField(@Nullable JsonField parent, String name, int index, JsonValue value) {
    this.parent = parent;
    this.name = name;
    this.index = index;
    this.value = value;
  }

  /** Returns the field that is a whole document. */
  public static JsonField root(JsonValue document) {
    return new JsonField(null, "", -1, document);
  }

  /** Returns how files spell a constant. */
  public static String nameOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public JsonValue value() {
    return value;
  }

  /** Returns the name of this member as the document spells it. */
  public String name() {
    return name;
  }

  public boolean present() {
    return value.kind != Kind.NULL;
  }

  public boolean is(Kind kind) {
    return value.kind == kind;
  }

  /** Returns a member of this object. Every member of an absent object is absent. */
  public JsonField get(String key) {
    JsonValue member = member(key);
    return new JsonField(this, member.source == null ? key : member.name, -1, member);
  }

  public boolean has(String key) {
    return member(key).kind != Kind.NULL;
  }

  private JsonValue member(String key) {
    JsonValue member =
        (value.kind == Kind.OBJECT || !present() ? value : expect(Kind.OBJECT)).memberWithKey(key);
    return member == null ? ABSENT : member;
  }

  /** Returns the members of this object, including null ones; none if it is absent. */
  public List<JsonField> members() {
    return fields(Kind.OBJECT);
  }

  /** Returns the items of this list; none if it is absent. */
  public List<JsonField> items() {
    return fields(Kind.LIST);
  }

  private List<JsonField> fields(Kind kind) {
    if (!present()) {
      return List.of();
    }
    var fields = new ArrayList<JsonField>(value.childCount());
    for (JsonValue child : expect(kind).children()) {
      fields.add(new JsonField(this, child.name, kind == Kind.LIST ? fields.size() : -1, child));
    }
    return fields;
  }

  /** Reads each item of this list. */
  public <T> List<T> list(Function<JsonField, T> reader) {
    return items().stream().map(reader).toList();
  }

  public JsonField required() {
    if (!present()) {
      throw problem("is missing");
    }
    return this;
  }

  /** Reads the field if it is there. */
  public <T> Optional<T> optional(Function<JsonField, T> reader) {
    return present() ? Optional.of(reader.apply(this)) : Optional.empty();
  }

  public String text() {
    return expect(Kind.STRING).text();
  }

  public String textOr(String otherwise) {
    return present() ? text() : otherwise;
  }

  /** Reads text, and also takes a number or a boolean exactly as it is spelled. */
  public String spelling() {
    return is(Kind.NUMBER) || is(Kind.BOOLEAN) ? value.text() : text();
  }

  public @Nullable String spellingOrNull() {
    return present() ? spelling() : null;
  }

  /** Reads text, and adds this place to the {@link ReplayException} of a check of it. */
  public String checked(Consumer<String> check) {
    try {
      check.accept(text());
      return text();
    } catch (ReplayException e) {
      throw problem("cannot be used: " + e.detail());
    }
  }

  public Path path() {
    try {
      return Path.of(text());
    } catch (InvalidPathException e) {
      throw problem("is not a path: " + e.getReason());
    }
  }

  public String oneOf(List<String> choices) {
    String text = text();
    if (!choices.contains(text)) {
      throw problem("must be one of " + String.join(", ", choices) + ", not " + shown());
    }
    return text;
  }

  public <E extends Enum<E>> E constant(Class<E> type) {
    var names = new ArrayList<String>();
    for (E constant : type.getEnumConstants()) {
      names.add(nameOf(constant));
    }
    return type.getEnumConstants()[names.indexOf(oneOf(names))];
  }

  /** Reads a boolean that is false if absent. */
  public boolean flag() {
    if (!present()) {
      return false;
    }
    String text = expect(Kind.BOOLEAN).text();
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw problem("must be true or false, not " + shown());
    }
    return text.equalsIgnoreCase("true");
  }

  /** Returns the number that this field holds, or null if it holds anything else. */
  public @Nullable Number number() {
    if (is(Kind.UNQUOTED) && value.text().matches("\\d{1,30}(\\.0+)?([eE]\\+?\\d{1,2})?")) {
      return new BigDecimal(value.text());
    }
    return value.scalar instanceof Number number ? number : null;
  }

  /** Reads a whole number in a range. It may be written as {@code 50.0} or {@code 5e1}. */
  public long whole(long min, long max) {
    if (value.scalar instanceof Long whole && whole >= min && whole <= max) {
      return whole;
    }
    BigDecimal whole = wholeNumber(min);
    if (whole.compareTo(BigDecimal.valueOf(min)) < 0
        || whole.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw problem("must be from " + min + " to " + max + ", not " + value.text());
    }
    return whole.longValue();
  }

  private BigDecimal wholeNumber(long min) {
    expect(Kind.NUMBER);
    Number number = number();
    if (number != null && Double.isFinite(number.doubleValue())) {
      var exact = new BigDecimal(number.toString());
      if (exact.stripTrailingZeros().scale() <= 0) {
        return exact;
      }
    }
    throw problem("must be a whole number from " + min + ", not " + shown());
  }

  public int between(int min, int max) {
    return (int) whole(min, max);
  }

  public int index() {
    return between(0, Integer.MAX_VALUE);
  }

  public int indexOr(int otherwise) {
    return present() ? index() : otherwise;
  }

  /** Reads a whole number from 0. One that is too large for a long gives the largest long. */
  public long count() {
    boolean huge = wholeNumber(0).compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0;
    return huge ? Long.MAX_VALUE : whole(0, Long.MAX_VALUE);
  }

  public long countOr(long otherwise) {
    return present() ? count() : otherwise;
  }

  public Duration millis() {
    return Duration.ofMillis(count());
  }

  /** Returns a failure whose message is this field's path and then the predicate. */
  public DocumentException problem(String predicate) {
    return error(
        (parent == null ? "the document" : TerminalText.visible(place())) + " " + predicate);
  }

  /** Returns a failure at this field's line, or at that of its object if it is absent. */
  public DocumentException error(String message) {
    return value.source == null && parent != null ? parent.error(message) : value.error(message);
  }

  private String place() {
    String outer = parent == null ? "" : parent.place();
    return index >= 0 ? outer + "[" + index + "]" : outer.isEmpty() ? name : outer + "." + name;
  }

  private JsonValue expect(Kind kind) {
    required();
    boolean scalar = kind != Kind.LIST && kind != Kind.OBJECT;
    if (!is(kind) && !(scalar && is(Kind.UNQUOTED))) {
      throw problem("must be " + kind.description + ", not " + value.kind.description);
    }
    return value;
  }

  private String shown() {
    String text = value.text();
    return TerminalText.quote(text.length() > 60 ? text.substring(0, 60) + "..." : text);
  }
}
