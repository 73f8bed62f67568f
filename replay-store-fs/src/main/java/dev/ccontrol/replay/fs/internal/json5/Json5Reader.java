package dev.ccontrol.replay.fs.internal.json5;

import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Outlines a JSON5 document in one pass: its nesting, positions and comments, and the damage that
 * files suffer. {@link Literals} decodes the tokens that it finds.
 */
public final class Json5Reader {
  /** How deep objects and arrays may nest. */
  public static final int MAX_DEPTH = 100;

  /** The size of the largest document. */
  public static final int MAX_BYTES = 1 << 30;

  /** The complaint about a document over {@link #MAX_BYTES}. */
  public static final String TOO_LARGE = "it is over the limit of 1 GiB";

  private final Source source;
  private final Map<String, String> names = new HashMap<>();
  private int at;

  /** The comments that were passed and belong to no value yet. */
  private final List<String> pending = new ArrayList<>();

  /** How many of those stand on the line of the previous value; -1 until that line ends. */
  private int onSameLine = -1;

  private int commentsSeen;

  private Json5Reader(Bytes document) {
    source = new Source(document);
  }

  /**
   * Reads a UTF-8 document, with or without a byte order mark.
   *
   * @throws DocumentException if it is not one JSON5 value within the limits
   */
  public static Node read(Bytes document) {
    return new Json5Reader(document).document();
  }

  private Node document() {
    refuseOtherFormats();
    skipGap();
    if (source.at(at) < 0) {
      throw source.error(0, "it is empty; restore it or delete it");
    }
    Node root = value("", 0);
    skipGap();
    if (source.at(at) >= 0) {
      throw source.error(at, "there is more text after the end of the document; remove it");
    }
    attach(root, pending.size(), true);
    return root;
  }

  private void refuseOtherFormats() {
    if (source.bytes.length() > MAX_BYTES) {
      throw source.error(0, TOO_LARGE);
    }
    int first = source.at(0);
    int second = source.at(1);
    if ((first == 0xff && second == 0xfe)
        || (first == 0xfe && second == 0xff)
        || (first == 0 && second > 0)
        || (first > 0 && second == 0)) {
      throw source.error(0, "it is saved as UTF-16; save it as UTF-8");
    }
    if (source.bytes.startsWith(Bytes.utf8("version https://git-lfs"))) {
      throw source.error(0, "it is a Git LFS pointer; run 'git lfs pull'");
    }
  }

  private Node value(String name, int depth) {
    var node = new Node(source, name, at);
    attach(node, pending.size(), false);
    int first = source.at(at);
    if (first == '{' || first == '[') {
      if (depth == MAX_DEPTH) {
        throw source.error(at, "it nests deeper than the limit of " + MAX_DEPTH + " levels");
      }
      container(node, first == '{', depth + 1);
    } else if (first == '"' || first == '\'') {
      skipString();
    } else {
      int start = skipWord("a value");
      node.word = Literals.word(source, start, at);
    }
    node.end = at;
    onSameLine = -1;
    return node;
  }

  private void container(Node node, boolean object, int depth) {
    char close = object ? '}' : ']';
    int opening = at++;
    int commentsBefore = commentsSeen;
    var children = new ArrayList<Node>();
    Set<String> taken = object ? new HashSet<>(4) : Set.of();
    Node last = node;
    skipGap();
    while (source.at(at) != close) {
      requireMore(opening);
      last = value(object ? memberName(taken) : "", depth);
      children.add(last);
      skipGap();
      if (source.at(at) == ',') {
        attach(last, pending.size(), true);
        at++;
        skipGap();
        attach(last, onSameLine, true);
      } else if (source.at(at) != close) {
        requireMore(opening);
        throw source.error(
            at, "expected ',' or '" + close + "' here; is a comma or a quote missing?");
      }
    }
    at++;
    attach(last, pending.size(), true);
    node.children = List.copyOf(children);
    node.commentedInside = commentsSeen > commentsBefore;
  }

  private void requireMore(int opening) {
    if (source.at(at) < 0) {
      throw source.error(
          at - 1,
          "it ends before the '"
              + (char) source.at(opening)
              + "' of line "
              + source.line(opening)
              + " is closed; was it cut short?");
    }
  }

  private String memberName(Set<String> taken) {
    int start = at;
    String name;
    if (source.at(at) == '"' || source.at(at) == '\'') {
      skipString();
      name = Literals.string(source, start, at);
    } else {
      skipWord("a field's name");
      // A tape repeats a dozen names thousands of times.
      String spelling = source.text(start, at);
      name = names.get(spelling);
      if (name == null) {
        name = Literals.name(source, start, at);
        names.put(spelling, name);
      }
    }
    if (!taken.add(name)) {
      throw source.error(
          start, "the field " + TerminalText.quote(name) + " is given twice; keep one");
    }
    skipGap();
    if (source.at(at) != ':') {
      throw source.error(start, "expected ':' after the field's name");
    }
    at++;
    skipGap();
    return name;
  }

  private void attach(Node node, int count, boolean trailing) {
    if (count > 0) {
      List<String> comments = pending.subList(0, count);
      for (String comment : comments) {
        node.addComment(comment, trailing);
      }
      comments.clear();
      onSameLine = Math.min(onSameLine, 0);
    }
  }

  private void skipString() {
    int opening = at;
    int quote = source.at(at++);
    while (true) {
      at = source.skipPlainText(at, quote);
      int b = source.at(at);
      if (b == quote) {
        at++;
        return;
      }
      if (b < 0 || b == '\n' || b == '\r') {
        throw source.error(
            b < 0 ? opening : at,
            "a string is not closed; add its quote, and write a line break in it as \\n");
      }
      if (b == '\\') {
        at += source.at(at + 1) == '\r' && source.at(at + 2) == '\n' ? 2 : 1;
      }
      skipCharacter();
    }
  }

  private int skipWord(String expected) {
    int start = at;
    at = source.skipNameBytes(at);
    for (int c = peek(); !endsWord(c); c = peek()) {
      if (c > 0 && c < 0x80) {
        at++;
      } else {
        skipCharacter();
      }
    }
    if (at == start) {
      throw source.error(at, "expected " + expected + " here");
    }
    if (source.at(start) == 0xe2 && "‘’“”".contains(source.text(start, start + 3))) {
      throw source.error(start, "this is a typographic quote; use a plain \" or '");
    }
    return start;
  }

  /** Passes white space and comments. */
  private void skipGap() {
    while (true) {
      at = source.skipSpaces(at);
      int c = peek();
      if (c > '/' && c < 0x80) {
        return;
      }
      if (c == '/' && (source.at(at + 1) == '/' || source.at(at + 1) == '*')) {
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
    at += 2;
    if (source.at(start + 1) == '/') {
      while (source.at(at) >= 0 && !isLineEnd(peek())) {
        skipCharacter();
      }
    } else {
      while (source.at(at) != '*' || source.at(at + 1) != '/') {
        if (source.at(at) < 0) {
          throw source.error(start, "the comment that begins with /* is never closed; add */");
        }
        skipCharacter();
      }
      at += 2;
    }
    pending.add(source.text(start, at).replace("\r\n", "\n"));
    commentsSeen++;
  }

  /** Returns the next code point, or -1 at the end. */
  private int peek() {
    int b = source.at(at);
    return b < 0x80 ? b : Utf8.codePointAt(source.bytes, at, characterLength());
  }

  private void skipCharacter() {
    if (source.at(at) == 0) {
      throw source.error(at, "it holds a NUL byte, so it is not text; in a string, write \\x00");
    }
    at += source.at(at) < 0 ? 0 : characterLength();
  }

  private int characterLength() {
    int length = Utf8.lengthAt(source.bytes, at);
    if (length == 0) {
      throw source.error(
          at,
          "the byte 0x" + Integer.toHexString(source.at(at)) + " is not UTF-8; save it as UTF-8");
    }
    return length;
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
