package dev.ccontrol.replay.fs.internal.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.harness.Value.Kind;
import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
final class YamlDocument {
  /** Counted with aliases expanded, which is what keeps a small file from becoming a huge one. */
  private static final int MAX_VALUES = 1_000_000;

  /** The parser's time grows with the square of a line's length. */
  private static final int MAX_LINE_BYTES = 128 << 10;

  private final Source source;
  private int values;

  private YamlDocument(Source source) {
    this.source = source;
  }

  static Field parse(Source source, byte[] bytes) {
    refuseLongLines(source, bytes);
    var options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    options.setNestingDepthLimit(Value.MAX_DEPTH);
    try {
      var parser =
          new ParserImpl(
              new StreamReader(new UnicodeReader(new ByteArrayInputStream(bytes))), options);
      Node root = new Composer(parser, new Resolver(), options).getSingleNode();
      if (root == null) {
        throw source.malformed(1, "the document is empty");
      }
      return new Field(source, "", new YamlDocument(source).value(root, 0));
    } catch (MarkedYAMLException e) {
      String context =
          e.getContext() == null
              ? ""
              : e.getContext()
                  + (e.getContextMark() == null
                      ? ""
                      : " from line " + (e.getContextMark().getLine() + 1))
                  + ", ";
      throw source.malformed(
          e.getProblemMark().getLine() + 1,
          "not valid YAML: " + context + e.getProblem() + noBreakSpace(bytes));
    } catch (YAMLException e) {
      throw new ReplayException(
          ErrorCode.E_PROTOCOL,
          source.file()
              + ": not valid YAML: "
              + (e.getCause() instanceof CharacterCodingException
                  ? "save it as UTF-8"
                  : e.getMessage()));
    }
  }

  /** Text pasted from a web page has these, and the parser then stumbles on a later line. */
  private static String noBreakSpace(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    int at = text.indexOf('\u00a0');
    return at < 0
        ? ""
        : "; line "
            + text.substring(0, at + 1).lines().count()
            + " has a no-break space (U+00A0), which YAML does not take for a space";
  }

  private static void refuseLongLines(Source source, byte[] bytes) {
    int line = 1;
    int length = 0;
    for (byte next : bytes) {
      line += next == '\n' ? 1 : 0;
      length = next == '\n' || next == '\r' ? 0 : length + 1;
      if (length > MAX_LINE_BYTES) {
        throw source.malformed(
            line, "the line is over YAML's limit of 128 KiB; break it up, or use a JSON file");
      }
    }
  }

  private Value value(Node node, int depth) {
    int line = line(node);
    if (depth > Value.MAX_DEPTH) {
      throw source.tooDeep(line);
    }
    if (++values > MAX_VALUES) {
      throw source.malformed(
          line,
          "the document has more than " + MAX_VALUES + " values once its aliases are expanded");
    }
    if (node instanceof ScalarNode scalar) {
      Kind kind =
          node.getTag().equals(Tag.NULL) ? Kind.NULL : scalar.isPlain() ? Kind.PLAIN : Kind.STRING;
      return Value.scalar(kind, line, scalar.getValue());
    }
    if (node instanceof SequenceNode sequence) {
      return Value.list(
          line, sequence.getValue().stream().map(item -> value(item, depth + 1)).toList());
    }
    return Value.object(line, members((MappingNode) node, depth));
  }

  private Map<String, Value> members(MappingNode mapping, int depth) {
    var members = new LinkedHashMap<String, Value>();
    var merged = new ArrayList<Value>();
    for (NodeTuple entry : mapping.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw source.malformed(
            line(entry.getKeyNode()),
            "a field's name must be text; put quotes round a value that starts with { or [");
      }
      Value value = value(entry.getValueNode(), depth + 1);
      if (key.getTag().equals(Tag.MERGE)) {
        merged.addAll(value.kind() == Kind.LIST ? value.items() : List.of(value));
      } else if (members.put(key.getValue(), value) != null) {
        throw source.repeated(line(key), key.getValue());
      }
    }
    for (Value defaults : merged) {
      if (defaults.kind() != Kind.OBJECT) {
        throw source.malformed(defaults.line(), "<< can only merge objects");
      }
      defaults.members().forEach(members::putIfAbsent);
    }
    return members;
  }

  private static int line(Node node) {
    return node.getStartMark().getLine() + 1;
  }
}
