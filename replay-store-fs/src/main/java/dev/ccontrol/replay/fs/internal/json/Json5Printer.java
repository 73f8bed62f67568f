package dev.ccontrol.replay.fs.internal.json;

import dev.ccontrol.replay.fs.internal.json.JsonValue.Kind;
import dev.ccontrol.replay.fs.internal.json.JsonValue.Wrapping;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a document for people to read and for version control to compare. */
public final class Json5Printer {
  private static final int WIDTH = 120;

  private final Json5Output out;

  private Json5Printer(OutputStream out) {
    this.out = new Json5Output(out);
  }

  /**
   * Streams a document that {@link Json5Reader} reads back.
   *
   * @throws IllegalArgumentException if it would be over one of the reader's limits
   */
  public static void print(JsonValue root, OutputStream out) throws IOException {
    var printer = new Json5Printer(out);
    printer.onOwnLines(root, false, 0, true);
    printer.out.flush();
  }

  private void onOwnLines(JsonValue item, boolean named, int depth, boolean last)
      throws IOException {
    String indent = "  ".repeat(depth);
    for (String comment : item.comments(false)) {
      commentLine(indent, comment);
    }
    out.write(indent);
    if (named) {
      name(item.name);
    }
    boolean spread = isSpread(item, WIDTH - indent.length() - item.name.length() - 3);
    if (spread) {
      spread(item, depth, indent);
    } else {
      inline(item, depth);
    }
    out.write(depth == 0 ? "" : ",");
    // A comment on a line of its own reads back as trailing only where no value follows it.
    boolean lineOpen = true;
    for (String comment : item.comments(true)) {
      if (lineOpen && !(spread && last)) {
        String text = wellFormed(comment);
        lineOpen = !text.startsWith("//");
        out.write(" " + text + (lineOpen ? "" : "\n"));
      } else {
        commentLine(lineOpen ? "\n" + indent : indent, comment);
        lineOpen = false;
      }
    }
    out.write(lineOpen ? "\n" : "");
  }

  private void commentLine(String indent, String comment) throws IOException {
    out.write(indent + wellFormed(comment) + "\n");
  }

  /** Repairs the delimiters of a comment that was edited, for example to mask a secret. */
  private static String wellFormed(String comment) {
    String text = comment.replace('\0', ' ');
    if (text.startsWith("/*") && text.indexOf("*/", 2) == text.length() - 2) {
      return text;
    }
    return (text.startsWith("//") ? text : "// " + text)
        .replaceAll("\\r\\n|[\\r\\n\\u2028\\u2029]", "\n// ");
  }

  private void spread(JsonValue item, int depth, String indent) throws IOException {
    requireDepth(depth);
    out.write(item.is(Kind.OBJECT) ? "{\n" : "[\n");
    List<JsonValue> children = item.children();
    for (int i = 0; i < children.size(); i++) {
      for (JsonValue child : children.get(i).expanded()) {
        onOwnLines(child, item.is(Kind.OBJECT), depth + 1, i == children.size() - 1);
      }
    }
    out.write(indent);
    out.write(item.is(Kind.OBJECT) ? "}" : "]");
  }

  private void inline(JsonValue item, int depth) throws IOException {
    if (!isContainer(item)) {
      scalar(item.scalar);
      return;
    }
    requireDepth(depth);
    boolean object = item.is(Kind.OBJECT);
    if (item.children().isEmpty()) {
      out.write(object ? "{}" : "[]");
      return;
    }
    String separator = object ? "{ " : "[";
    for (JsonValue child : item.children()) {
      out.write(separator);
      if (object) {
        name(child.name);
      }
      inline(child, depth + 1);
      separator = ", ";
    }
    out.write(object ? " }" : "]");
  }

  private static void requireDepth(int depth) {
    if (depth >= Json5Reader.MAX_DEPTH) {
      throw new IllegalArgumentException(SourceText.tooDeep(Json5Reader.MAX_DEPTH));
    }
  }

  private void name(String name) throws IOException {
    boolean bare = !name.isEmpty() && !Character.isDigit(name.charAt(0));
    for (int i = 0; bare && i < name.length(); i++) {
      char c = name.charAt(i);
      bare = c < 0x80 && (Character.isLetterOrDigit(c) || c == '_' || c == '$');
    }
    if (bare) {
      out.write(name);
    } else {
      out.quote(name);
    }
    out.write(": ");
  }

  private void scalar(@Nullable Object value) throws IOException {
    if (value instanceof JsonValue.Text text) {
      out.quote(text.utf8());
    } else if (value instanceof JsonValue.Binary binary) {
      out.write("\"" + Base64.getEncoder().encodeToString(binary.bytes().toArray()) + "\"");
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      out.write(String.valueOf(value));
    } else {
      out.quote(value.toString());
    }
  }

  private static boolean isContainer(JsonValue item) {
    return item.is(Kind.OBJECT) || item.is(Kind.LIST);
  }

  private static boolean isSpread(JsonValue item, int room) {
    return !item.children().isEmpty()
        && roomAfter(item, item.wrapping() == Wrapping.ONE_LINE ? Long.MAX_VALUE : room) < 0;
  }

  /** Estimates the columns left once an item is on one line; negative if it cannot be. */
  private static long roomAfter(JsonValue item, long room) {
    if (item.wrapping() == Wrapping.SPREAD && !item.children().isEmpty()) {
      return -1;
    }
    long left = room - (!isContainer(item) ? width(item.scalar) : 2);
    for (JsonValue child : item.children()) {
      if (left < 0 || child.commented()) {
        return -1;
      }
      left = roomAfter(child, left - (item.is(Kind.OBJECT) ? child.name.length() + 4 : 2));
    }
    return left;
  }

  private static long width(@Nullable Object scalar) {
    if (scalar instanceof JsonValue.Text text) {
      return text.utf8().length() + 2L;
    }
    return scalar instanceof JsonValue.Binary binary
        ? binary.bytes().length() * 4L / 3 + 2
        : String.valueOf(scalar).length() + 2L;
  }
}
