package dev.ccontrol.replay.fs.internal.codec;

import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.text.Bytes;
import java.util.Base64;
import java.util.Optional;

/** Reads the values that occur in several objects of a tape. */
final class TapeValues {
  private TapeValues() {}

  /** Reads a time in milliseconds, rounded; 0 if it is absent. */
  static long millis(JsonField field) {
    Number number = field.present() ? field.number() : Long.valueOf(0);
    if (number != null && number.doubleValue() >= 0 && number.doubleValue() <= 0x1p63) {
      return number instanceof Long whole ? whole : Math.round(number.doubleValue());
    }
    throw field.problem("must be a number of milliseconds, 0 or more, without quotes");
  }

  static TerminalSize size(JsonField object) {
    return new TerminalSize(
        object.get("rows").between(1, 0xffff), object.get("cols").between(1, 0xffff));
  }

  static Signal signal(JsonField field) {
    String name = field.spelling();
    Optional<Signal> signal =
        name.matches("[0-9]{1,2}") ? Signal.withNumber(Integer.parseInt(name)) : Signal.named(name);
    if (signal.isEmpty()) {
      throw field.problem("must be a signal's name, such as \"TERM\", or a number from 1 to 31");
    }
    return signal.get();
  }

  /** Reads the bytes of an object's {@code dataText} or {@code data_b64}. */
  static Bytes data(JsonField object) {
    JsonField text = object.get("dataText");
    JsonField base64 = object.get("data_b64");
    if (!base64.present()) {
      if (!text.present()) {
        throw object.problem("has no dataText or data_b64; add one");
      }
      return utf8(text);
    }
    Bytes bytes = base64(base64);
    if (text.present() && !utf8(text).equals(bytes)) {
      throw text.problem("and " + base64.name() + " hold different data; keep one");
    }
    return bytes;
  }

  static Bytes base64(JsonField field) {
    try {
      return Bytes.of(Base64.getDecoder().decode(field.spelling()));
    } catch (IllegalArgumentException e) {
      throw field.problem("is not valid base64; for text, use dataText");
    }
  }

  static Bytes utf8(JsonField field) {
    Bytes unescaped = field.value().unescapedBytes();
    if (unescaped != null) {
      return unescaped;
    }
    String text = field.spelling();
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw field.problem(
            "holds half of a surrogate pair; put bytes that are not text in data_b64");
      }
    }
    return Bytes.utf8(text);
  }
}
