package dev.ccontrol.replay.fs.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.fs.internal.json.JsonValue.Kind;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses JSON5 or JSON into a tree with lines and comments, and names the damage that files
 * typically suffer. {@link Json5Literals} decodes the tokens that it finds.
 */
public final class Json5Reader {
  /** How deep the objects and lists of a JSON5 document may nest. */
  public static final int MAX_DEPTH = 100;

  /** The size of the largest document. */
  public static final int MAX_BYTES = 1 << 30;

  /** The message about a document over {@link #MAX_BYTES}. */
  public static final String TOO_LARGE = "it is over the limit of 1 GiB";

  private static final List<String> CONFLICT_MARKERS =
      List.of("<<<<<<<", "|||||||", "=======", ">>>>>>>");

  private final SourceText source;
  private final byte[] bytes;
  private final boolean json5;
  private final int maxDepth;
  private int at;
  private int line;
  private int lineStart;

  /** Decoded names by their spelling, since a tape repeats a dozen names thousands of times. */
  private final Map<String, String> names = new HashMap<>();

  /** The comments that were read and are not yet attached to a value. */
  private final List<String> pending = new ArrayList<>();

  /** How many pending comments are on the line of the previous value; -1 until that line ends. */
  private int onSameLine = -1;

  private Json5Reader(String name, Bytes document, int firstLine, boolean json5, int maxDepth) {
    this.source = new SourceText(name, document);
    if (document.length() > MAX_BYTES) {
      throw source.error(firstLine, TOO_LARGE);
    }
    this.bytes = document.toArray();
    this.line = firstLine;
    this.json5 = json5;
    this.maxDepth = maxDepth;
  }

  /**
   * Reads JSON5 in UTF-8, with or without a byte order mark.
   *
   * @throws DocumentException if it is not one value within the limits
   */
  public static JsonValue read(String name, Bytes document) {
    return new Json5Reader(name, document, 1, true, MAX_DEPTH).document();
  }

  /**
   * Reads JSON, which may have comments and trailing commas. The rest of JSON5 is refused, since
   * JSON5 would read the pattern {@code "\d+"} as {@code "d+"}.
   */
  public static JsonValue readJson(String name, Bytes document, int firstLine, int maxDepth) {
    return new Json5Reader(name, document, firstLine, false, maxDepth).document();
  }

  private JsonValue document() {
    try {
      refuseOtherFormats();
      skipGap();
      if (at == bytes.length) {
        throw source.error(json5 ? 1 : line, "it is empty; restore it or delete it");
      }
      JsonValue root = value("", 0);
      skipGap();
      if (at < bytes.length) {
        throw error("there is more text after the end of the document; remove it");
      }
      attach(root, pending.size(), true);
      return root;
    } catch (DocumentException e) {
      String lineHead = source.text(lineStart, Math.min(lineStart + 7, bytes.length));
      if (e.line() == line && CONFLICT_MARKERS.contains(lineHead)) {
        throw error("a git conflict marker is left here; finish the merge");
      }
      throw json5 ? e : source.error(e.line(), "not valid JSON: " + e.problem());
    }
  }

  private void refuseOtherFormats() {
    int first = byteAt(0);
    int second = byteAt(1);
    if ((first == 0xff && second == 0xfe)
        || (first == 0xfe && second == 0xff)
        || (first == 0 && second > 0)
        || (first > 0 && second == 0)) {
      throw error("it is saved as UTF-16; save it as UTF-8");
    }
    if (source.bytes().startsWith(Bytes.utf8("version https://git-lfs"))) {
      throw error("it is a Git LFS pointer; run 'git lfs pull'");
    }
  }

  private JsonValue value(String name, int depth) {
    int start = at;
    int firstLine = line;
    int first = byteAt(at);
    JsonValue value;
    if (first == '{' || first == '[') {
      value = new JsonValue(first == '{' ? Kind.OBJECT : Kind.LIST, null);
    } else if (atQuote()) {
      skipString();
      value = new JsonValue(Kind.STRING, null);
    } else {
      Object word = Json5Literals.word(word("a value"), json5, source, line);
      value = new JsonValue(JsonValue.kindOf(word), word);
    }
    value.name = name;
    value.source = source;
    value.line = firstLine;
    value.start = start;
    attach(value, pending.size(), false);
    if (first == '{' || first == '[') {
      children(value, first == '{', depth + 1);
    }
    value.end = at;
    onSameLine = -1;
    return value;
  }

  private void children(JsonValue container, boolean object, int depth) {
    if (depth > maxDepth) {
      throw error(SourceText.tooDeep(maxDepth));
    }
    char close = object ? '}' : ']';
    Set<String> taken = null;
    JsonValue last = container;
    at++;
    skipGap();
    while (byteAt(at) != close) {
      requireMore(container);
      // Searching a few members for a repeated name is quicker than filling a set.
      if (object && container.childCount() == 8) {
        taken = new HashSet<>();
        for (JsonValue member : container.children()) {
          taken.add(member.name);
        }
      }
      last = value(object ? memberName(container, taken) : "", depth);
      container.add(last);
      skipGap();
      if (byteAt(at) == ',') {
        attach(last, pending.size(), true);
        at++;
        skipGap();
        attach(last, onSameLine, true);
      } else if (byteAt(at) != close) {
        requireMore(container);
        throw error("expected ',' or '" + close + "' here; is a comma or a quote missing?");
      }
    }
    at++;
    attach(last, pending.size(), true);
  }

  private void requireMore(JsonValue container) {
    if (at == bytes.length) {
      String opening = "the '" + (char) bytes[container.start] + "' of line " + container.line;
      throw source.error(
          at == lineStart ? line - 1 : line,
          "it ends before " + opening + " is closed; was it cut short?");
    }
  }

  private String memberName(JsonValue object, @Nullable Set<String> taken) {
    int start = at;
    int firstLine = line;
    String name;
    if (atQuote()) {
      skipString();
      name = Json5Literals.string(textFrom(start), source, firstLine);
    } else {
      String spelling = word("a field's name");
      name = names.get(spelling);
      if (name == null) {
        name = json5 ? Json5Literals.name(spelling) : null;
        if (name == null) {
          throw error("this field's name must be put in quotes");
        }
        // Readers ask for members by constants, and equals is quickest on the same string.
        name = name.intern();
        names.put(spelling, name);
      }
    }
    if (taken == null ? object.member(name) != null : !taken.add(name)) {
      throw source.repeated(firstLine, name);
    }
    skipGap();
    if (byteAt(at) != ':') {
      throw source.error(firstLine, "expected ':' after the field's name");
    }
    at++;
    skipGap();
    return name;
  }

  private void attach(JsonValue value, int count, boolean trailing) {
    if (count > 0) {
      List<String> comments = pending.subList(0, count);
      for (String comment : comments) {
        value.addComment(comment, trailing);
      }
      comments.clear();
      onSameLine = Math.min(onSameLine, 0);
    }
  }

  private boolean atQuote() {
    if (byteAt(at) == '\'' && !json5) {
      throw error("put text in double quotes");
    }
    return byteAt(at) == '"' || byteAt(at) == '\'';
  }

  private void skipString() {
    int firstLine = line;
    int quote = bytes[at++];
    while (true) {
      int i = at;
      while (i < bytes.length && bytes[i] >= ' ' && bytes[i] != quote && bytes[i] != '\\') {
        i++;
      }
      at = i;
      int b = byteAt(at);
      if (b == quote) {
        at++;
        return;
      }
      if (b < 0 || b == '\n' || b == '\r') {
        throw source.error(
            b < 0 ? firstLine : line,
            "a string is not closed; add its quote, and write a line break in it as \\n");
      }
      if (b == '\\') {
        if (!json5 && "\"\\/bfnrtu".indexOf(byteAt(at + 1)) < 0) {
          throw error("a string has an escape that JSON lacks; write \\\\ for a backslash");
        }
        at += byteAt(at + 1) == '\r' && byteAt(at + 2) == '\n' ? 2 : 1;
      }
      skipCharacter();
    }
  }

  /** Reads a name or a value that has no quotes. */
  private String word(String expected) {
    int start = at;
    while (at < bytes.length && isNameByte(bytes[at])) {
      at++;
    }
    while (!endsWord(peek())) {
      skipCharacter();
    }
    if (at == start) {
      throw error("expected " + expected + " here");
    }
    String word = textFrom(start);
    if (bytes[start] < 0 && "‘’“”".indexOf(word.charAt(0)) >= 0) {
      throw error("this is a typographic quote; use a plain \" or '");
    }
    return word;
  }

  /** Skips white space and comments. */
  private void skipGap() {
    while (true) {
      while (at < bytes.length && bytes[at] == ' ') {
        at++;
      }
      if (at < bytes.length && (bytes[at] > '/' || bytes[at] == ',' || bytes[at] == '"')) {
        return;
      }
      int c = peek();
      if (c == '/' && (byteAt(at + 1) == '/' || byteAt(at + 1) == '*')) {
        comment();
      } else if (isSpace(c)) {
        if (onSameLine < 0 && isLineEnd(c)) {
          onSameLine = pending.size();
        }
        skipCharacter();
      } else {
        return;
      }
    }
  }

  private void comment() {
    int start = at;
    int firstLine = line;
    at += 2;
    if (bytes[start + 1] == '/') {
      while (at < bytes.length && !isLineEnd(peek())) {
        skipCharacter();
      }
    } else {
      while (byteAt(at) != '*' || byteAt(at + 1) != '/') {
        if (at == bytes.length) {
          throw source.error(firstLine, "the comment that begins with /* is never closed; add */");
        }
        skipCharacter();
      }
      at += 2;
    }
    pending.add(textFrom(start).replace("\r\n", "\n"));
  }

  /** Returns the byte at an offset, or -1 past the end. */
  private int byteAt(int offset) {
    return offset < bytes.length ? bytes[offset] & 0xff : -1;
  }

  /** Returns the next code point, or -1 at the end. */
  private int peek() {
    int b = byteAt(at);
    return b < 0x80 ? b : Utf8Sequences.codePointAt(source.bytes(), at, multiByteLength());
  }

  /** Every line end passes through here, so this is where lines are counted. */
  private void skipCharacter() {
    int b = byteAt(at);
    if (b == 0) {
      throw error("it holds a NUL byte, so it is not text; in a string, write \\u0000");
    }
    at += b < 0 ? 0 : b < 0x80 ? 1 : multiByteLength();
    if (b == '\n' || (b == '\r' && byteAt(at) != '\n')) {
      line++;
      lineStart = at;
    }
  }

  private int multiByteLength() {
    int length = Utf8Sequences.lengthAt(source.bytes(), at);
    if (length == 0) {
      throw error(
          "the byte 0x" + Integer.toHexString(byteAt(at)) + " is not UTF-8; save it as UTF-8");
    }
    return length;
  }

  private String textFrom(int start) {
    return new String(bytes, start, at - start, UTF_8);
  }

  private DocumentException error(String problem) {
    return source.error(line, problem);
  }

  private static boolean isNameByte(byte b) {
    return (b >= 'a' && b <= 'z') || (b >= 'A' && b <= 'Z') || (b >= '0' && b <= '9') || b == '_';
  }

  private static boolean endsWord(int c) {
    return switch (c) {
      case -1, ',', ':', '[', ']', '{', '}', '/', '"', '\'' -> true;
      default -> isSpace(c);
    };
  }

  // https://spec.json5.org/#white-space
  private static boolean isSpace(int c) {
    return c < 0x80
        ? c == ' ' || (c >= '\t' && c <= '\r')
        : c == 0xfeff || Character.isSpaceChar(c);
  }

  private static boolean isLineEnd(int c) {
    return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029;
  }
}
