package dev.ccontrol.replay.fs.internal.cast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.json.DocumentException;
import dev.ccontrol.replay.fs.internal.json.Json5Reader;
import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.fs.internal.json.JsonValue.Kind;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.spi.CastCodec;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses and checks a cast. Its messages never quote the recording, which may hold secrets. */
final class CastReader {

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
    } catch (DocumentException e) {
      throw invalid(name + ", line " + e.line() + ": " + e.problem());
    }
  }

  private Cast cast() {
    JsonField header = nextValue();
    if (header == null || !header.is(Kind.OBJECT)) {
      throw invalid(
          "a cast begins with a header, as in {\"version\": 2, \"width\": 80, \"height\": 24}");
    }
    Number version = header.get("version").number();
    version3 = Long.valueOf(3).equals(version);
    if (!version3 && !Long.valueOf(2).equals(version)) {
      throw invalid("\"version\" must be 2 or 3; asciinema convert upgrades an older cast");
    }
    TerminalSize size =
        version3
            ? new TerminalSize(
                header.get("term").get("rows").index(), header.get("term").get("cols").index())
            : new TerminalSize(header.get("height").index(), header.get("width").index());
    long timestamp = requireNonNullElse(header.get("timestamp").number(), 0).longValue();
    String command = optionalText(header.get("command"));
    if ((command == null || command.isBlank()) && header.get("env").is(Kind.OBJECT)) {
      command = optionalText(header.get("env").get("SHELL"));
    }
    var events = new ArrayList<Cast.Event>();
    for (JsonField event; (event = nextValue()) != null; ) {
      events.add(event(event));
    }
    return new Cast(
        size,
        timestamp > 0 && timestamp <= LAST_SECOND_OF_9999 ? timestamp : null,
        command,
        optionalText(header.get("title")),
        events);
  }

  /** A tape can do without these fields, so one of the wrong type is ignored. */
  private static @Nullable String optionalText(JsonField field) {
    return field.is(Kind.STRING) ? field.text() : null;
  }

  private Cast.Event event(JsonField event) {
    List<JsonField> parts = event.is(Kind.LIST) ? event.items() : List.of();
    if (parts.size() != 3) {
      throw invalid("an event must have three parts: [time, code, data]");
    }
    long millis = advance(requireNonNullElse(parts.get(0).number(), -1).doubleValue());
    if (!parts.get(1).is(Kind.STRING)) {
      throw invalid("an event's code must be a string, such as \"o\"");
    }
    String code = parts.get(1).text();
    if (!Cast.CODES.contains(code)) {
      return new Cast.Event(millis, code, ""); // Its data may be any JSON value, and is not used.
    }
    String data = parts.get(2).value().text();
    if (code.equals(Cast.EXIT)) {
      if (!EXIT_STATUS.matcher(data).matches() || Integer.parseInt(data) > 255) {
        throw invalid("an exit status must be a number from 0 to 255");
      }
    } else if (!parts.get(2).is(Kind.STRING)) {
      throw invalid("an event's data must be a string");
    } else if (code.equals(Cast.RESIZE)) {
      Cast.parseSize(data);
    }
    return new Cast.Event(millis, code, data);
  }

  /** Returns an event's time since the start, which is never before that of the previous event. */
  private long advance(double seconds) {
    double total = version3 ? micros / 1e6 + seconds : seconds;
    if (seconds < 0 || total > MAX_SECONDS) {
      throw invalid("an event's time must be a number of seconds from 0 to " + MAX_SECONDS);
    }
    micros = Math.max(micros, Math.round(total * 1e6));
    return (micros + 500) / 1000;
  }

  private @Nullable JsonField nextValue() {
    while (lines.hasNext()) {
      String line = lines.next();
      lineNumber++;
      if (!line.isBlank() && !(version3 && line.startsWith("#"))) {
        try {
          return JsonField.root(
              Json5Reader.readJson("", Bytes.utf8(line), lineNumber, Json5Reader.MAX_DEPTH));
        } catch (DocumentException e) {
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
