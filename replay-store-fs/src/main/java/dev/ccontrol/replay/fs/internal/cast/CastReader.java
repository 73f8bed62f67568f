package dev.ccontrol.replay.fs.internal.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ccontrol.replay.cast.CastCodec;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.TerminalSize;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses and checks a cast. Its messages never quote the recording, which may hold secrets. */
final class CastReader {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private static final Pattern EXIT_STATUS = Pattern.compile("[0-9]{1,3}");
  private static final String BYTE_ORDER_MARK = "\ufeff";
  private static final long MAX_SECONDS = 1_000_000_000;
  private static final long LAST_SECOND_OF_9999 = 253_402_300_799L;

  private final Iterator<String> lines;
  private int lineNumber;
  private boolean version3;
  private long micros;

  private CastReader(String text) {
    lines = (text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text).lines().iterator();
  }

  static Cast read(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(CastCodec.MAX_BYTES + 1);
    if (bytes.length > CastCodec.MAX_BYTES) {
      throw invalid(
          name
              + " is larger than "
              + (CastCodec.MAX_BYTES >> 20)
              + " MiB; import a shorter recording");
    }
    var text = CharBuffer.allocate(bytes.length);
    if (UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError()) {
      long line = 1 + text.flip().chars().filter(next -> next == '\n').count();
      throw invalid(
          name + ", line " + line + ": this is not UTF-8; save the cast as UTF-8, uncompressed");
    }
    var reader = new CastReader(text.flip().toString());
    try {
      return reader.cast();
    } catch (ReplayException e) {
      throw invalid(name + ", line " + Math.max(reader.lineNumber, 1) + ": " + e.detail());
    }
  }

  private Cast cast() {
    JsonNode header = nextValue();
    if (header == null || !header.isObject()) {
      throw invalid(
          "a cast begins with a header, as in {\"version\": 2, \"width\": 80, \"height\": 24}");
    }
    JsonNode version = header.path("version");
    version3 = version.isInt() && version.intValue() == 3;
    if (!version3 && !(version.isInt() && version.intValue() == 2)) {
      throw invalid("\"version\" must be 2 or 3; asciinema convert upgrades an older cast");
    }
    TerminalSize size =
        version3
            ? new TerminalSize(side(header, "/term/rows"), side(header, "/term/cols"))
            : new TerminalSize(side(header, "/height"), side(header, "/width"));

    var events = new ArrayList<Cast.Event>();
    for (JsonNode event; (event = nextValue()) != null; ) {
      events.add(event(event));
    }
    long timestamp = header.path("timestamp").asLong();
    String command = header.path("command").textValue();
    return new Cast(
        size,
        timestamp > 0 && timestamp <= LAST_SECOND_OF_9999 ? timestamp : null,
        command == null || command.isBlank() ? header.at("/env/SHELL").textValue() : command,
        header.path("title").textValue(),
        events);
  }

  private static int side(JsonNode header, String pointer) {
    JsonNode side = header.at(pointer);
    if (!side.isInt()) {
      throw invalid("the header needs a whole number as " + pointer.substring(1).replace('/', '.'));
    }
    return side.intValue();
  }

  private Cast.Event event(JsonNode event) {
    if (!event.isArray() || event.size() != 3) {
      throw invalid("an event must have three parts: [time, code, data]");
    }
    long millis = advance(event.get(0));
    String code = event.get(1).textValue();
    if (code == null) {
      throw invalid("an event's code must be a string, such as \"o\"");
    }
    JsonNode data = event.get(2);
    if (code.equals(Cast.EXIT)) {
      if (!EXIT_STATUS.matcher(data.asText()).matches() || data.asInt() > 255) {
        throw invalid("an exit status must be a number from 0 to 255");
      }
    } else if (!data.isTextual()) {
      throw invalid("an event's data must be a string");
    } else if (code.equals(Cast.RESIZE)) {
      Cast.parseSize(data.asText());
    }
    return new Cast.Event(millis, code, data.asText());
  }

  /** Returns an event's time since the start. One that is stamped too early follows at once. */
  private long advance(JsonNode time) {
    double seconds = time.doubleValue();
    double total = version3 ? micros / 1e6 + seconds : seconds;
    if (!time.isNumber() || seconds < 0 || total > MAX_SECONDS) {
      throw invalid("an event's time must be a number of seconds from 0 to " + MAX_SECONDS);
    }
    micros = Math.max(micros, Math.round(total * 1e6));
    return (micros + 500) / 1000;
  }

  private @Nullable JsonNode nextValue() {
    while (lines.hasNext()) {
      String line = lines.next();
      lineNumber++;
      if (!line.isBlank() && !(version3 && line.startsWith("#"))) {
        try {
          return JSON.readTree(line);
        } catch (IOException e) {
          throw invalid(
              "this is not JSON; each line of a v2 or v3 cast is one whole JSON value, so mend or remove it");
        }
      }
    }
    return null;
  }

  private static ReplayException invalid(String detail) {
    return new ReplayException(ErrorCode.E_TAPE_INVALID, detail);
  }
}
