package dev.ccontrol.replay.fs.internal.json5;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value in a document that was read, with its name, line and comments. Strings are decoded when
 * asked for, so that a large document is not held twice. For one thread.
 */
public final class Node {
  /**
   * A comment beside a value.
   *
   * @param text the comment with its delimiters
   * @param trailing whether it follows the value
   */
  public record Comment(String text, boolean trailing) {}

  private final Source source;
  private final String name;
  private final int start;
  int end;
  List<Node> children = List.of();
  @Nullable Object word;
  private List<Comment> comments = List.of();
  boolean commentedInside;

  Node(Source source, String name, int start) {
    this.source = source;
    this.name = name;
    this.start = start;
  }

  /** Returns the name in the object that holds this, or an empty string. */
  public String name() {
    return name;
  }

  /** Returns the line on which the value begins, from 1. */
  public int line() {
    return source.line(start);
  }

  /** Returns how many bytes the value takes in the document. */
  public int size() {
    return end - start;
  }

  public boolean isObject() {
    return source.at(start) == '{';
  }

  public boolean isArray() {
    return source.at(start) == '[';
  }

  public boolean isString() {
    return source.at(start) == '"' || source.at(start) == '\'';
  }

  public boolean isNull() {
    return source.at(start) == 'n';
  }

  /** Returns an object's members or an array's items, in order. */
  public List<Node> children() {
    return children;
  }

  /** Returns an object's member, even one that is null. */
  public @Nullable Node member(String wanted) {
    for (Node child : children) {
      if (child.name.equals(wanted)) {
        return child;
      }
    }
    return null;
  }

  /** Returns the comments before and after this value, in order. */
  public List<Comment> comments() {
    return comments;
  }

  /** Returns whether there is a comment anywhere between this value's brackets. */
  public boolean commentedInside() {
    return commentedInside;
  }

  void addComment(String text, boolean trailing) {
    if (comments.isEmpty()) {
      comments = new ArrayList<>();
    }
    comments.add(new Comment(text, trailing));
  }

  /** Returns a string's content, or any other value as it is spelled: {@code 1.10} stays so. */
  public String text() {
    return isString() ? Literals.string(source, start, end) : source.text(start, end);
  }

  /** Returns the value as plain Java: maps, lists, strings, numbers, booleans and null. */
  public @Nullable Object plain() {
    if (isObject()) {
      return Collections.unmodifiableMap(plainMembers());
    }
    if (isArray()) {
      var items = new ArrayList<@Nullable Object>(children.size());
      for (Node child : children) {
        items.add(child.plain());
      }
      return Collections.unmodifiableList(items);
    }
    return isString() ? text() : word;
  }

  /** Returns an object's members as plain Java. */
  public Map<String, @Nullable Object> plainMembers() {
    var members = new LinkedHashMap<String, @Nullable Object>();
    for (Node child : children) {
      members.put(child.name, child.plain());
    }
    return members;
  }

  /** Returns a failure at this value's line. */
  public DocumentException error(String problem) {
    return new DocumentException(line(), problem);
  }
}
