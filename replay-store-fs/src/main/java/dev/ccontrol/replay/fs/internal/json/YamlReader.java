package dev.ccontrol.replay.fs.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.json.JsonValue.Kind;
import dev.ccontrol.replay.text.Bytes;
import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Parses YAML. Scalars stay as they were typed, so {@code no} and {@code 010} can be text. */
public final class YamlReader {
  /** Aliases count as their expansion, so that a small file cannot expand into a huge tree. */
  private static final int MAX_VALUES = 1_000_000;

  /** The parser's time grows with the square of a line's length. */
  private static final int MAX_LINE_BYTES = 128 << 10;

  private final SourceText source;
  private final int maxDepth;
  private int values;

  private YamlReader(SourceText source, int maxDepth) {
    this.source = source;
    this.maxDepth = maxDepth;
  }

  /** Reads one document, and throws {@link DocumentException} if it is malformed or too large. */
  public static JsonValue read(String name, byte[] bytes, int maxDepth) {
    var source = new SourceText(name, Bytes.EMPTY);
    refuseLongLines(source, bytes);
    var options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    options.setNestingDepthLimit(maxDepth);
    try {
      var parser =
          new ParserImpl(
              new StreamReader(new UnicodeReader(new ByteArrayInputStream(bytes))), options);
      Node root = new Composer(parser, new Resolver(), options).getSingleNode();
      if (root == null) {
        throw source.error(1, "the document is empty");
      }
      return new YamlReader(source, maxDepth).value(root, 0);
    } catch (MarkedYAMLException e) {
      String context =
          e.getContext() == null
              ? ""
              : e.getContext()
                  + (e.getContextMark() == null
                      ? ""
                      : " from line " + (e.getContextMark().getLine() + 1))
                  + ", ";
      throw source.error(
          e.getProblemMark().getLine() + 1,
          "not valid YAML: " + context + e.getProblem() + noBreakSpace(bytes));
    } catch (YAMLException e) {
      throw new ReplayException(
          ErrorCode.E_PROTOCOL,
          name
              + ": not valid YAML: "
              + (e.getCause() instanceof CharacterCodingException
                  ? "save it as UTF-8"
                  : e.getMessage()));
    }
  }

  /** Points out a no-break space, as pasted from a web page: the parser blames a later line. */
  private static String noBreakSpace(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    int at = text.indexOf('\u00a0');
    return at < 0
        ? ""
        : "; line "
            + text.substring(0, at + 1).lines().count()
            + " has a no-break space (U+00A0), which YAML does not take for a space";
  }

  private static void refuseLongLines(SourceText source, byte[] bytes) {
    int line = 1;
    int length = 0;
    for (byte next : bytes) {
      line += next == '\n' ? 1 : 0;
      length = next == '\n' || next == '\r' ? 0 : length + 1;
      if (length > MAX_LINE_BYTES) {
        throw source.error(
            line, "the line is over YAML's limit of 128 KiB; break it up, or use a JSON file");
      }
    }
  }

  private JsonValue value(Node node, int depth) {
    int line = line(node);
    if (depth > maxDepth) {
      throw source.error(line, SourceText.tooDeep(maxDepth));
    }
    if (++values > MAX_VALUES) {
      throw source.error(
          line,
          "the document has more than " + MAX_VALUES + " values once its aliases are expanded");
    }
    JsonValue value;
    if (node instanceof ScalarNode scalar) {
      value =
          node.getTag().equals(Tag.NULL)
              ? new JsonValue(Kind.NULL, null)
              : new JsonValue(scalar.isPlain() ? Kind.UNQUOTED : Kind.STRING, scalar.getValue());
    } else if (node instanceof SequenceNode sequence) {
      value = JsonValue.list();
      sequence.getValue().forEach(item -> value.add(value(item, depth + 1)));
    } else {
      value = JsonValue.object(Set.of());
      members((MappingNode) node, depth).forEach(value::put);
    }
    value.source = source;
    value.line = line;
    return value;
  }

  private Map<String, JsonValue> members(MappingNode mapping, int depth) {
    var members = new LinkedHashMap<String, JsonValue>();
    var merged = new ArrayList<JsonValue>();
    for (NodeTuple entry : mapping.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw source.error(
            line(entry.getKeyNode()),
            "a field's name must be text; put quotes round a value that starts with { or [");
      }
      JsonValue value = value(entry.getValueNode(), depth + 1);
      if (key.getTag().equals(Tag.MERGE)) {
        merged.addAll(value.is(Kind.LIST) ? value.children() : List.of(value));
      } else if (members.put(key.getValue(), value) != null) {
        throw source.repeated(line(key), key.getValue());
      }
    }
    for (JsonValue defaults : merged) {
      if (!defaults.is(Kind.OBJECT)) {
        throw defaults.error("<< can only merge objects");
      }
      defaults.children().forEach(member -> members.putIfAbsent(member.name, member));
    }
    return members;
  }

  private static int line(Node node) {
    return node.getStartMark().getLine() + 1;
  }
}
