package dev.ccontrol.replay.fs.internal.codec;

import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.fs.internal.json.JsonValue;
import dev.ccontrol.replay.fs.internal.json.JsonValue.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The objects in a tape and their fields. Other dialects' spellings of a field follow a bar. */
enum TapeObject {
  TAPE("formatVersion", "meta", "session", "exchanges"),
  META(
      "createdAt|created_at",
      "program",
      "args",
      "env",
      "cwd",
      "kind",
      "pty",
      "mergeStderr",
      "tag",
      "scope",
      "call",
      "step",
      "parallel",
      "latency",
      "errorRate|error_rate",
      "seed",
      "redacted"),
  SIZE("rows", "cols"),
  SECRET("secret", "kind", "env", "spaces", "form", "encodes"),
  TEMPORARY("tmp", "example", "renew", "env", "file", "place"),
  EXCHANGE("pre", "input", "output", "exit", "cut", "dur_ms|durMs", "annotations"),
  PRE("prompt", "promptRegex|prompt_regex", "stateHash|state_hash"),
  INPUT("kind|type", TapeObject.TEXT, TapeObject.BASE64, "parts", "echo", "rows", "cols", "signal"),
  PART(TapeObject.TEXT, TapeObject.BASE64),
  OUTPUT("chunks"),
  CHUNK("delay_ms|delayMs", "stream", TapeObject.TEXT, TapeObject.BASE64, "is_utf8|isUtf8"),
  EXIT("code", "signal"),
  FILE(
      "path",
      "shared",
      "inPlace",
      "touched",
      "before",
      "text",
      "gzip_b64",
      "link",
      "folder",
      "removed",
      "executable",
      "mode"),
  FILE_BEFORE("digest", "secrets", "link", "folder", "mode");

  private static final String TEXT = "dataText|data_text";
  private static final String BASE64 = "data_b64|dataB64|dataBytesB64";

  @SuppressWarnings("ImmutableEnumChecker") // Filled by the constructor and never changed.
  private final Map<String, String> names = new HashMap<>();

  TapeObject(String... fields) {
    for (String field : fields) {
      String[] spellings = field.split("\\|", -1);
      for (String spelling : spellings) {
        names.put(spelling, spellings[0]);
      }
    }
  }

  /**
   * Returns whether this is one of the fields that format 2 added to this object. Before, its name
   * is the user's.
   */
  boolean isNewer(String name, int version) {
    return version >= 2
        && switch (this) {
          case META -> name.equals("after") || name.equals("reads") || name.equals("temporary");
          case EXCHANGE -> name.equals("files");
          default -> false;
        };
  }

  /**
   * Checks that a field, if present, is such an object, and makes its members readable by our
   * names. Other members go to the notes, except in meta, whose model has room for them.
   */
  JsonField open(JsonField field, NoteCollector notes) {
    return open(field, notes, 0);
  }

  /** Opens an object that has more fields from format 2 on. */
  JsonField open(JsonField field, NoteCollector notes, int version) {
    if (!field.present()) {
      return field;
    }
    if (!field.is(Kind.OBJECT)) {
      throw field.problem("must be an object in braces" + example());
    }
    for (JsonValue member : field.value().children()) {
      String ours = names.get(member.name());
      if (ours == null && this != META && !isNewer(member.name(), version)) {
        notes.unknown(member);
      } else if (ours != null && !ours.equals(member.name())) {
        JsonField other = field.get(ours);
        if (other.present() && !member.is(Kind.NULL)) {
          throw member.error(
              other.name() + " and " + member.name() + " are the same field; keep one");
        }
        member.alias(ours);
      }
    }
    return field;
  }

  private String example() {
    return switch (this) {
      case TAPE -> ", with meta and exchanges";
      case INPUT -> ", such as { dataText: \"ls\" }";
      case OUTPUT -> ", such as { chunks: [{ dataText: \"done\\n\" }] }";
      case CHUNK, PART -> ", such as { dataText: \"done\\n\" }";
      case EXIT -> ", such as { code: 0 }";
      case FILE -> ", such as { path: \"out.txt\", text: \"done\\n\" }";
      case SIZE -> ", such as { rows: 24, cols: 80 }";
      default -> "";
    };
  }

  /** Returns whether an object has a member that the format does not define. */
  boolean hasUnknown(JsonField object) {
    for (JsonValue member : object.value().children()) {
      if (!names.containsKey(member.name())) {
        return true;
      }
    }
    return false;
  }

  /** Starts such an object for printing. */
  JsonValue create() {
    return JsonValue.object(spellings());
  }

  /** Starts such an object, in which one more name is reserved. */
  JsonValue createWith(String name) {
    var reserved = new HashSet<>(spellings());
    reserved.add(name);
    return JsonValue.object(reserved);
  }

  Set<String> spellings() {
    return names.keySet();
  }
}
