package dev.ccontrol.replay.fs.internal.harness;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.ccontrol.replay.fs.internal.harness.Value.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;

/** Parses JSON, with the comments and trailing commas that people write. */
final class JsonDocument {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private final Source source;
  private final JsonParser parser;

  private JsonDocument(Source source, JsonParser parser) {
    this.source = source;
    this.parser = parser;
  }

  static Field parse(Source source, byte[] bytes) {
    try (JsonParser parser = FACTORY.createParser(bytes)) {
      return new Field(source, "", new JsonDocument(source, parser).whole());
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      String cause =
          e.getOriginalMessage().replaceAll("\\[Source: [^;]*; (line: \\d+)[^\\]]*\\]", "$1");
      // The parser's advice to enable one of its features is of no use to the author of a file.
      cause = cause.replaceFirst(": enable `.*", "");
      throw source.malformed(line, "not valid JSON: " + cause);
    } catch (IOException e) {
      throw source.malformed(1, "not valid JSON: " + e.getMessage());
    }
  }

  private Value whole() throws IOException {
    if (parser.nextToken() == null) {
      throw source.malformed(1, "the document is empty");
    }
    Value value = value(0);
    if (parser.nextToken() != null) {
      throw source.malformed(line(), "more follows the end of the JSON document");
    }
    return value;
  }

  private Value value(int depth) throws IOException {
    int line = line();
    if (depth > Value.MAX_DEPTH) {
      throw source.tooDeep(line);
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        var members = new LinkedHashMap<String, Value>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String name = parser.currentName();
          if (members.containsKey(name)) {
            throw source.repeated(line(), name);
          }
          parser.nextToken();
          members.put(name, value(depth + 1));
        }
        yield Value.object(line, members);
      }
      case START_ARRAY -> {
        var items = new ArrayList<Value>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(depth + 1));
        }
        yield Value.list(line, items);
      }
      case VALUE_NULL -> Value.scalar(Kind.NULL, line, "");
      case VALUE_TRUE, VALUE_FALSE -> Value.scalar(Kind.BOOLEAN, line, parser.getText());
      case VALUE_STRING -> Value.scalar(Kind.STRING, line, parser.getText());
      default -> Value.scalar(Kind.NUMBER, line, parser.getText());
    };
  }

  private int line() {
    return parser.currentTokenLocation().getLineNr();
  }
}
