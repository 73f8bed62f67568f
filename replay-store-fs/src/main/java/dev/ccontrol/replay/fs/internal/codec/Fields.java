package dev.ccontrol.replay.fs.internal.codec;

import dev.ccontrol.replay.fs.internal.json5.DocumentException;
import dev.ccontrol.replay.fs.internal.json5.Node;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The members of one object in a tape, by our names and with their types checked. Null is absent.
 */
final class Fields {
  private final Node node;
  private final Shape shape;
  private final Map<String, Node> known = new HashMap<>();
  private final List<Node> unknown = new ArrayList<>();
  private final NoteCollector notes;

  Fields(Node node, Shape shape, NoteCollector notes) {
    if (!node.isObject()) {
      throw node.error(shape.title() + " must be an object in braces" + example(shape));
    }
    this.node = node;
    this.shape = shape;
    this.notes = notes;
    for (Node member : node.children()) {
      String name = shape.ourName(member.name());
      if (name == null) {
        unknown.add(member);
        if (shape != Shape.META) {
          notes.unknown(member);
        }
        continue;
      }
      if (!name.equals(member.name())) {
        notes.respelled(member, name);
      }
      Node other = member.isNull() ? null : known.put(name, member);
      if (other != null) {
        throw member.error(
            other.name() + " and " + member.name() + " are the same field; keep one");
      }
    }
  }

  private static String example(Shape shape) {
    return switch (shape) {
      case TAPE -> ", with meta and exchanges";
      case INPUT -> ", such as { dataText: \"ls\" }";
      case OUTPUT -> ", such as { chunks: [{ dataText: \"done\\n\" }] }";
      case CHUNK, PART -> ", such as { dataText: \"done\\n\" }";
      case EXIT -> ", such as { code: 0 }";
      case SIZE -> ", such as { rows: 24, cols: 80 }";
      default -> "";
    };
  }

  List<Node> unknown() {
    return unknown;
  }

  DocumentException error(String problem) {
    return node.error(problem);
  }

  boolean has(String name) {
    return known.containsKey(name);
  }

  @Nullable Node get(String name) {
    return known.get(name);
  }

  Node require(String name) {
    Node member = known.get(name);
    if (member == null) {
      throw error(shape.title() + " has no " + name + "; add it");
    }
    return member;
  }

  @Nullable Fields object(String name, Shape inner) {
    return has(name) ? new Fields(require(name), inner, notes) : null;
  }

  /** Returns the members of an object whose names are free. */
  List<Node> members(String name) {
    if (has(name) && !require(name).isObject()) {
      throw require(name).error(name + " must be an object in braces");
    }
    return has(name) ? require(name).children() : List.of();
  }

  List<Node> list(String name) {
    if (has(name) && !require(name).isArray()) {
      throw require(name).error(name + " must be a list in square brackets");
    }
    return has(name) ? require(name).children() : List.of();
  }

  @Nullable String text(String name) {
    return has(name) ? text(require(name), name) : null;
  }

  /** Returns a string, or a number or boolean exactly as it is spelled. */
  static String text(Node value, String what) {
    if (value.isObject() || value.isArray() || value.isNull()) {
      throw value.error(what + " must be text in quotes");
    }
    return value.text();
  }

  boolean flag(String name) {
    if (!has(name)) {
      return false;
    }
    if (require(name).plain() instanceof Boolean flag) {
      return flag;
    }
    throw require(name).error(name + " must be true or false, without quotes");
  }

  long whole(String name, long min, long max) {
    return whole(require(name), name, min, max);
  }

  static long whole(Node value, String what, long min, long max) {
    Object number = value.plain();
    if (number instanceof Double real && real == Math.rint(real) && Math.abs(real) < 1e15) {
      number = real.longValue();
    }
    if (number instanceof Long whole && whole >= min && whole <= max) {
      return whole;
    }
    String wanted = min == max ? String.valueOf(min) : "a whole number from " + min + " to " + max;
    throw value.error(what + " must be " + wanted + ", without quotes");
  }

  /** Returns a time in milliseconds, rounded; 0 if it is absent. */
  long millis(String name) {
    if (!has(name)) {
      return 0;
    }
    if (require(name).plain() instanceof Number number
        && number.doubleValue() >= 0
        && number.doubleValue() <= (double) Long.MAX_VALUE) {
      return number instanceof Long whole ? whole : Math.round(number.doubleValue());
    }
    throw require(name)
        .error(name + " must be a number of milliseconds, 0 or more, without quotes");
  }

  TerminalSize size() {
    return new TerminalSize((int) whole("rows", 1, 0xffff), (int) whole("cols", 1, 0xffff));
  }

  Signal signal() {
    Node value = require("signal");
    String name = text(value, "signal");
    Optional<Signal> signal =
        name.matches("[0-9]{1,2}") ? Signal.withNumber(Integer.parseInt(name)) : Signal.named(name);
    if (signal.isEmpty()) {
      throw value.error(
          "signal must be a signal's name, such as \"TERM\", or a number from 1 to 31");
    }
    return signal.get();
  }

  /** Returns the bytes of {@code dataText} or {@code data_b64}. */
  Bytes data() {
    Node text = get("dataText");
    Node base64 = get("data_b64");
    if (base64 == null) {
      if (text == null) {
        throw error(shape.title() + " has no dataText or data_b64; add one");
      }
      return utf8(text);
    }
    Bytes bytes;
    try {
      bytes = Bytes.of(Base64.getDecoder().decode(text(base64, base64.name())));
    } catch (IllegalArgumentException e) {
      throw base64.error(base64.name() + " is not valid base64; for text, use dataText");
    }
    if (text != null && !utf8(text).equals(bytes)) {
      throw text.error(text.name() + " and " + base64.name() + " hold different data; keep one");
    }
    return bytes;
  }

  private static Bytes utf8(Node value) {
    String text = text(value, value.name());
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw value.error(
            value.name()
                + " holds half of a surrogate pair; put bytes that are not text in data_b64");
      }
    }
    return Bytes.utf8(text);
  }
}
