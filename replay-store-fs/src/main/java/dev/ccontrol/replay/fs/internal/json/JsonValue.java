package dev.ccontrol.replay.fs.internal.json;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value in a document, with its name and comments. One that was read knows its line; one that is
 * built for {@link Json5Printer} has its line wrapping. Not thread-safe.
 */
public final class JsonValue {
  /** The type of a value. */
  public enum Kind {
    NULL("null"),
    STRING("text"),
    NUMBER("a number"),
    BOOLEAN("true or false"),
    /** A YAML scalar without quotes. It is text, a number or a boolean, as its field needs. */
    UNQUOTED("text"),
    LIST("a list"),
    OBJECT("an object");

    final String description;

    Kind(String description) {
      this.description = description;
    }
  }

  /** How an object or list is printed. One with comments inside is always spread. */
  public enum Wrapping {
    /** On one line if it fits. */
    FIT,
    /** One child a line. */
    SPREAD,
    /** On one line, however long. */
    ONE_LINE
  }

  /** Well-formed UTF-8, printed as a string that continues on a new line after each LF. */
  public record Text(Bytes utf8) {}

  /** Bytes, printed as a string in base64. */
  public record Binary(Bytes bytes) {}

  private record Deferred(Supplier<List<JsonValue>> objects) {}

  /**
   * What few values that are read have. It is kept apart, since a long tape has millions of values.
   */
  private static final class Extras {
    final List<String> before = new ArrayList<>();
    final List<String> after = new ArrayList<>();
    Wrapping wrapping = Wrapping.FIT;
    Set<String> reserved = Set.of();
    @Nullable String key;
  }

  private static final JsonValue[] NO_CHILDREN = {};

  final Kind kind;

  /** Null for a JSON string, which is decoded on demand so that a tape is not in memory twice. */
  final @Nullable Object scalar;

  String name = "";
  private JsonValue[] children = NO_CHILDREN;
  private int childCount;
  private @Nullable Extras extras;

  @Nullable SourceText source;
  int line;
  int start;
  int end;

  JsonValue(Kind kind, @Nullable Object scalar) {
    this.kind = kind;
    this.scalar = scalar;
  }

  /** Returns an empty object. The reserved names may not be given to a user's own fields. */
  public static JsonValue object(Set<String> reserved) {
    var object = new JsonValue(Kind.OBJECT, null);
    object.extras().reserved = reserved;
    return object;
  }

  /** Returns an empty list. */
  public static JsonValue list() {
    return new JsonValue(Kind.LIST, null);
  }

  /**
   * Returns an item of a spread list that stands for one or more objects, which are built only
   * while they are printed. Members that are added to it go to the first of them.
   */
  public static JsonValue deferred(Set<String> reserved, Supplier<List<JsonValue>> objects) {
    var item = new JsonValue(Kind.OBJECT, new Deferred(objects));
    item.extras().reserved = reserved;
    return item;
  }

  private static JsonValue of(@Nullable Object value, int depth) {
    if (value instanceof JsonValue built) {
      return built;
    }
    if (depth > Json5Reader.MAX_DEPTH) {
      throw new IllegalArgumentException(SourceText.tooDeep(Json5Reader.MAX_DEPTH));
    }
    if (value instanceof Map<?, ?> members) {
      JsonValue object = object(Set.of());
      members.forEach((name, member) -> object.put(String.valueOf(name), of(member, depth + 1)));
      return object;
    }
    if (value instanceof Collection<?> items) {
      JsonValue list = list();
      items.forEach(item -> list.add(of(item, depth + 1)));
      return list;
    }
    return new JsonValue(kindOf(value), value);
  }

  static Kind kindOf(@Nullable Object scalar) {
    if (scalar instanceof Number) {
      return Kind.NUMBER;
    }
    return scalar == null ? Kind.NULL : scalar instanceof Boolean ? Kind.BOOLEAN : Kind.STRING;
  }

  /** Adds a member: a value of this class, {@link Text}, {@link Binary}, or plain Java. */
  public JsonValue put(String name, @Nullable Object value) {
    JsonValue member = of(value, 0);
    member.name = name;
    return add(member);
  }

  /** Adds a member if the condition holds. */
  public JsonValue putIf(boolean condition, String name, @Nullable Object value) {
    return condition ? put(name, value) : this;
  }

  /** Adds a member unless it is null. */
  public JsonValue putIfSet(String name, @Nullable Object value) {
    return putIf(value != null, name, value);
  }

  /** Adds an item to a list. */
  public JsonValue add(JsonValue item) {
    if (childCount == children.length) {
      children = Arrays.copyOf(children, Math.max(2, 2 * childCount));
    }
    children[childCount++] = item;
    return this;
  }

  /** Adds a comment, with its delimiters, before or after this value. */
  public void addComment(String text, boolean trailing) {
    (trailing ? extras().after : extras().before).add(text);
  }

  private Extras extras() {
    if (extras == null) {
      extras = new Extras();
    }
    return extras;
  }

  Wrapping wrapping() {
    return extras == null ? Wrapping.FIT : extras.wrapping;
  }

  public JsonValue wrapping(Wrapping wrapping) {
    extras().wrapping = wrapping;
    return this;
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  public boolean reserves(String name) {
    return extras != null && extras.reserved.contains(name);
  }

  /** Returns this member's name as the document spells it; empty for an item of a list. */
  public String name() {
    return name;
  }

  /** Returns what readers know this value as: its name, unless {@link #alias} gave another. */
  public String key() {
    return extras == null || extras.key == null ? name : extras.key;
  }

  /** Sets the key, for a member that another dialect spells differently or an item that moved. */
  public void alias(String key) {
    extras().key = key;
  }

  /** Returns the line on which the value begins, from 1. */
  public int line() {
    return line;
  }

  /** Returns how many bytes the value takes in a JSON document. */
  public int size() {
    return end - start;
  }

  /** Returns an object's members or a list's items, in order. Callers must not change it. */
  public List<JsonValue> children() {
    if (childCount < children.length) {
      children = Arrays.copyOf(children, childCount);
    }
    return Arrays.asList(children);
  }

  int childCount() {
    return childCount;
  }

  /** Returns the member with this {@link #key}, unless it is null. */
  @Nullable JsonValue memberWithKey(String key) {
    for (int i = 0; i < childCount; i++) {
      JsonValue child = children[i];
      if (key.equals(child.extras == null ? child.name : child.key()) && child.kind != Kind.NULL) {
        return child;
      }
    }
    return null;
  }

  /** Returns the member that the document spells so, even if it is null. */
  public @Nullable JsonValue member(String spelling) {
    for (int i = 0; i < childCount; i++) {
      if (children[i].name.equals(spelling)) {
        return children[i];
      }
    }
    return null;
  }

  /** Returns the comments before or after this value, with their delimiters. */
  public List<String> comments(boolean trailing) {
    return extras == null ? List.of() : trailing ? extras.after : extras.before;
  }

  boolean commented() {
    return extras != null && !(extras.before.isEmpty() && extras.after.isEmpty());
  }

  /** Returns whether any value inside this one has a comment. */
  public boolean commentedInside() {
    for (int i = 0; i < childCount; i++) {
      if (children[i].commented() || children[i].commentedInside()) {
        return true;
      }
    }
    return false;
  }

  /** Returns a string's content, or any other value as it is spelled: {@code 1.10} stays so. */
  public String text() {
    if (scalar instanceof String text) {
      return text;
    }
    String spelling = requireNonNull(source).text(start, end);
    return kind == Kind.STRING ? Json5Literals.string(spelling, source, line) : spelling;
  }

  /**
   * Returns the UTF-8 of a JSON string that has no escapes, without decoding it; otherwise null.
   */
  public @Nullable Bytes unescapedBytes() {
    if (kind != Kind.STRING || scalar != null) {
      return null;
    }
    Bytes content = requireNonNull(source).bytes().slice(start + 1, end - 1);
    // A copy, since a slice would keep the whole document in memory.
    return content.indexOf('\\', 0) < 0 ? Bytes.of(content.toArray()) : null;
  }

  /** Returns the value as plain Java: maps, lists, strings, numbers, booleans and null. */
  public @Nullable Object plain() {
    if (kind == Kind.OBJECT) {
      var members = new LinkedHashMap<String, @Nullable Object>();
      for (JsonValue child : children()) {
        members.put(child.name, child.plain());
      }
      return Collections.unmodifiableMap(members);
    }
    if (kind == Kind.LIST) {
      return children().stream().map(JsonValue::plain).toList();
    }
    return kind == Kind.STRING ? text() : scalar;
  }

  /** Returns what is printed in this value's place. */
  List<JsonValue> expanded() {
    if (!(scalar instanceof Deferred deferred)) {
      return List.of(this);
    }
    List<JsonValue> objects = deferred.objects().get();
    children().forEach(objects.get(0)::add);
    comments(false).forEach(text -> objects.get(0).addComment(text, false));
    comments(true).forEach(text -> objects.get(objects.size() - 1).addComment(text, true));
    return objects;
  }

  /** Returns a failure at the line of this value, which must have been read from a document. */
  public DocumentException error(String problem) {
    return requireNonNull(source).error(line, problem);
  }
}
