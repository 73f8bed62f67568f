package dev.ccontrol.replay.internal.index;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Input;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The point that a sequence of inputs leads to, and the inputs that tapes go on with from there.
 */
public final class Node {
  private final @Nullable Input input;
  private final List<Entry> entries = new ArrayList<>(1);
  private Node onward = this;
  private @Nullable Entry richest;
  private Map<Input, Node> literal = Map.of();
  private Map<Input, Node> templated = Map.of();
  private List<Node> raws = List.of();
  private int shortestLine = Integer.MAX_VALUE;
  private boolean readsToEof;
  private volatile @Nullable Nearness<Node> nearness;

  Node(@Nullable Input input) {
    this.input = input;
  }

  /**
   * Returns the child for an input, adding it if it is new. Echo is no part of an input's identity.
   */
  Node child(Input recorded, boolean hasPlaceholders) {
    Input key =
        recorded instanceof Input.Line line
            ? new Input.Line(line.text(), Echo.NONE)
            : recorded instanceof Input.Raw raw ? new Input.Raw(raw.data(), Echo.NONE) : recorded;
    if (hasPlaceholders && templated.isEmpty()) {
      templated = new LinkedHashMap<>(2);
    } else if (!hasPlaceholders && literal.isEmpty()) {
      literal = new LinkedHashMap<>(2);
    }
    Map<Input, Node> children = hasPlaceholders ? templated : literal;
    Node child = children.get(key);
    if (child == null) {
      child = new Node(key);
      children.put(key, child);
      if (key instanceof Input.Line line) {
        shortestLine = Math.min(shortestLine, hasPlaceholders ? 0 : line.text().length());
      } else if (key instanceof Input.Raw && !hasPlaceholders) {
        raws = raws.isEmpty() ? new ArrayList<>(1) : raws;
        raws.add(child);
      }
    }
    return child;
  }

  void add(Entry entry, boolean eofFollows) {
    entries.add(entry);
    richest = richest == null || entry.tellsMoreThan(richest) ? entry : richest;
    onward.readsToEof = eofFollows && (onward.readsToEof || onward.entries.size() == 1);
  }

  /** Makes the next input be looked up among another node's children. */
  void continueAt(Node other) {
    onward = other;
  }

  /** Returns the input that leads here, without its echo; null at the start. */
  public @Nullable Input input() {
    return input;
  }

  /** Returns the exchanges that answer here, best tape first. */
  public List<Entry> entries() {
    return entries;
  }

  /** Returns the entry that {@linkplain Entry#tellsMoreThan tells most}. */
  public Entry richest() {
    return requireNonNull(richest);
  }

  /** Returns the child for exactly this input, given without echo. A hashed lookup. */
  public @Nullable Node exact(Input received) {
    return onward.literal.get(received);
  }

  public Collection<Node> literalChildren() {
    return onward.literal.values();
  }

  /** Returns the children whose input holds placeholders. */
  public Collection<Node> templatedChildren() {
    return onward.templated.values();
  }

  /** Returns the literal children whose input is raw. */
  public List<Node> rawChildren() {
    return onward.raws;
  }

  public List<Node> children() {
    var children = new ArrayList<>(literalChildren());
    children.addAll(templatedChildren());
    return children;
  }

  /** Returns the first of {@link #children}, of which there must be one. */
  public Node firstChild() {
    return (onward.literal.isEmpty() ? templatedChildren() : literalChildren()).iterator().next();
  }

  /** Returns the child whose input is most like this one. There must be a child. */
  public Node nearestChild(Input received) {
    Nearness<Node> ranking = onward.nearness;
    if (ranking == null) {
      ranking = new Nearness<>(children(), child -> rankingText(child.input));
      onward.nearness = ranking;
    }
    return requireNonNull(ranking.nearest(rankingText(received), child -> true));
  }

  private static String rankingText(@Nullable Input input) {
    return input instanceof Input.Line line
        ? line.text()
        : input instanceof Input.Raw raw ? raw.data().text() : "";
  }

  public boolean isLeaf() {
    return onward.literal.isEmpty() && onward.templated.isEmpty();
  }

  public boolean hasLines() {
    return onward.shortestLine != Integer.MAX_VALUE;
  }

  /** Returns a lower bound on the bytes in any line that can follow. */
  public int shortestLine() {
    return onward.shortestLine;
  }

  /** Returns whether in every tape the program goes on to read all of its input. */
  public boolean readsToEof() {
    return onward.readsToEof;
  }
}
