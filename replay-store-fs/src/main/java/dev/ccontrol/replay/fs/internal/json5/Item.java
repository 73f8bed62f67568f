package dev.ccontrol.replay.fs.internal.json5;

import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value to be printed, with its name, comments and layout. */
public final class Item {
  /** How an object or array is spread over lines. Comments inside always spread it. */
  public enum Layout {
    /** On one line if it fits. */
    FIT,
    /** One child a line. */
    SPREAD,
    /** On one line, however long. */
    ONE_LINE
  }

  /**
   * Well-formed UTF-8, printed as a string that goes on in a new line of the file after each LF.
   *
   * @param utf8 the text
   */
  public record Text(Bytes utf8) {}

  /**
   * Bytes, printed as a string in base64.
   *
   * @param bytes the data
   */
  public record Binary(Bytes bytes) {}

  enum Kind {
    OBJECT,
    ARRAY,
    SCALAR
  }

  final Kind kind;
  final @Nullable Object scalar;
  final List<Item> children;
  String name = "";
  Layout layout = Layout.FIT;
  List<String> before = List.of();
  List<String> after = List.of();
  private Set<String> reserved = Set.of();
  private @Nullable Supplier<List<Item>> run;

  private Item(Kind kind, @Nullable Object scalar) {
    this.kind = kind;
    this.scalar = scalar;
    this.children = kind == Kind.SCALAR ? List.of() : new ArrayList<>();
  }

  /** An empty object, in which the reserved names have a meaning even while they are absent. */
  public static Item object(Set<String> reserved) {
    var object = new Item(Kind.OBJECT, null);
    object.reserved = reserved;
    return object;
  }

  /** An empty array. */
  public static Item array() {
    return new Item(Kind.ARRAY, null);
  }

  /**
   * Stands in a spread array for one or more objects that are made only as they are printed.
   * Members added to it go to the first of them.
   */
  public static Item run(Set<String> reserved, Supplier<List<Item>> objects) {
    Item item = object(reserved);
    item.run = objects;
    return item;
  }

  private static Item of(@Nullable Object value, int depth) {
    if (value instanceof Item item) {
      return item;
    }
    if (depth > Json5Reader.MAX_DEPTH) {
      throw tooDeep();
    }
    if (value instanceof Map<?, ?> members) {
      Item object = object(Set.of());
      members.forEach((name, member) -> object.put(String.valueOf(name), of(member, depth + 1)));
      return object;
    }
    if (value instanceof Collection<?> items) {
      Item array = array();
      items.forEach(item -> array.add(of(item, depth + 1)));
      return array;
    }
    return new Item(Kind.SCALAR, value);
  }

  static IllegalArgumentException tooDeep() {
    return new IllegalArgumentException(
        "it nests deeper than the limit of " + Json5Reader.MAX_DEPTH + " levels");
  }

  /** Adds a member: an item, {@link Text}, {@link Binary}, or JSON as plain Java. */
  public Item put(String name, @Nullable Object value) {
    Item member = of(value, 0);
    member.name = name;
    return add(member);
  }

  /** Adds a member if the condition holds. */
  public Item putIf(boolean condition, String name, @Nullable Object value) {
    return condition ? put(name, value) : this;
  }

  /** Adds a member unless it is null. */
  public Item putIfSet(String name, @Nullable Object value) {
    return putIf(value != null, name, value);
  }

  /** Adds an array's item. */
  public Item add(Item item) {
    children.add(item);
    return this;
  }

  /** Sets the layout. */
  public Item layout(Layout layout) {
    this.layout = layout;
    return this;
  }

  /** Adds a comment, with its delimiters, before or after this value. */
  public void comment(String text, boolean trailing) {
    if (before.isEmpty() && after.isEmpty()) {
      before = new ArrayList<>();
      after = new ArrayList<>();
    }
    (trailing ? after : before).add(text);
  }

  public boolean isObject() {
    return kind == Kind.OBJECT;
  }

  public boolean isArray() {
    return kind == Kind.ARRAY;
  }

  /** Returns the name in the object that holds this, or an empty string. */
  public String name() {
    return name;
  }

  /** Returns an object's members or an array's items. */
  public List<Item> children() {
    return Collections.unmodifiableList(children);
  }

  /** Returns whether a name has a meaning in this object. */
  public boolean reserves(String name) {
    return reserved.contains(name);
  }

  /** Returns what is printed in this item's place. */
  List<Item> expanded() {
    if (run == null) {
      return List.of(this);
    }
    List<Item> objects = run.get();
    objects.get(0).children.addAll(children);
    objects.get(0).before = before;
    objects.get(objects.size() - 1).after = after;
    return objects;
  }
}
