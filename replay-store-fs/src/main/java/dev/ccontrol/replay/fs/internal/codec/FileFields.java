package dev.ccontrol.replay.fs.internal.codec;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.fs.internal.json.JsonValue;
import dev.ccontrol.replay.fs.internal.json.JsonValue.Kind;
import dev.ccontrol.replay.fs.internal.json.JsonValue.Wrapping;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.text.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the parts of a tape that are about files: {@code meta.reads} and an exchange's
 * {@code files}.
 */
final class FileFields {
  private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{32}|credential|unread");
  private static final List<String> BEFORE = List.of("digest", "link", "folder");
  private static final List<String> AFTER =
      List.of("text", "gzip_b64", "link", "folder", "removed");
  private static final Map<FileChange.Mark, String> MARKS =
      new TreeMap<>(
          Map.of(
              FileChange.Mark.SHARED,
              "shared",
              FileChange.Mark.IN_PLACE,
              "inPlace",
              FileChange.Mark.TOUCHED,
              "touched"));
  private static final int BASE64_LINE = 3 << 10;

  /** A longer text shares entries between its lines, as long output does. */
  private static final int BULK = 64 << 10;

  private final NoteCollector notes;

  /**
   * What the tape's binary files may still unpack to, so that a small tape cannot fill the heap.
   */
  private int bytesLeft = FileState.MAX_BYTES;

  /** Prepares to read one tape. */
  FileFields(NoteCollector notes) {
    this.notes = notes;
  }

  Map<String, FileState.Digest> reads(JsonField reads) {
    var digests = new HashMap<String, FileState.Digest>();
    for (JsonField file : reads.members()) {
      digests.put(file.name(), digest(TapeObject.FILE_BEFORE.open(file.required(), notes)));
    }
    return digests;
  }

  List<FileChange> changes(JsonField files) {
    var changes = new LinkedHashMap<String, FileChange>();
    for (JsonField file : files.items()) {
      TapeObject.FILE.open(file.required(), notes);
      String path = file.get("path").spelling();
      if (path.isEmpty() || changes.containsKey(path)) {
        throw file.get("path")
            .problem(path.isEmpty() ? "is empty" : "occurs twice in this exchange; keep one");
      }
      JsonField before = TapeObject.FILE_BEFORE.open(file.get("before"), notes);
      changes.put(
          path,
          new FileChange(
              path,
              before.present() ? state(before, BEFORE) : new FileState.Absent(),
              state(file, AFTER),
              marks(file)));
    }
    return List.copyOf(changes.values());
  }

  private FileState state(JsonField object, List<String> kinds) {
    List<String> given =
        kinds.stream()
            .filter(
                kind ->
                    (kind.equals("folder") || kind.equals("removed"))
                        ? object.get(kind).flag()
                        : object.has(kind))
            .toList();
    if (given.size() != 1) {
      throw object.problem("must have exactly one of " + String.join(", ", kinds));
    }
    JsonField field = object.get(given.get(0));
    int mode = mode(object.get("mode"));
    return switch (given.get(0)) {
      case "digest" -> digest(object);
      case "link" -> new FileState.Link(field.spelling());
      case "folder" -> new FileState.Folder(mode);
      case "removed" -> new FileState.Absent();
      case "text" ->
          new FileState.Content(
              joined(field, TapeValues::utf8), object.get("executable").flag(), mode);
      default -> new FileState.Content(unpacked(field), object.get("executable").flag(), mode);
    };
  }

  private static Set<FileChange.Mark> marks(JsonField file) {
    return MARKS.keySet().stream()
        .filter(mark -> file.get(requireNonNull(MARKS.get(mark))).flag())
        .collect(Collectors.toSet());
  }

  private static int mode(JsonField mode) {
    if (mode.present() && !mode.spelling().matches("0?[0-7]{3}")) {
      throw mode.problem("must be three octal digits, such as \"600\"");
    }
    return mode.present() ? Integer.parseInt(mode.spelling(), 8) : FileState.USUAL_MODE;
  }

  private static @Nullable String octal(int mode) {
    return mode == FileState.USUAL_MODE
        ? null
        : Integer.toOctalString(01000 | (mode & 0777)).substring(1);
  }

  private static FileState.Digest digest(JsonField object) {
    JsonField digest = object.get("digest");
    if (!DIGEST.matcher(digest.spelling()).matches()) {
      throw digest.problem("must be 32 hex digits, \"credential\" or \"unread\"");
    }
    return new FileState.Digest(digest.spelling(), object.get("secrets").list(JsonField::index));
  }

  private static Bytes joined(JsonField field, Function<JsonField, Bytes> reader) {
    return field.is(Kind.LIST) ? Bytes.join(field.list(reader)) : reader.apply(field);
  }

  private Bytes unpacked(JsonField field) {
    byte[] packed = joined(field, TapeValues::base64).toArray();
    try (var in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      byte[] data = in.readNBytes(bytesLeft + 1);
      bytesLeft -= data.length;
      if (bytesLeft < 0) {
        throw field.problem("takes the tape's files over the limit of 32 MiB");
      }
      return Bytes.of(data);
    } catch (IOException e) {
      throw field.problem("is not gzip data; for text, use the field text");
    }
  }

  static JsonValue write(Map<String, FileState.Digest> reads) {
    JsonValue object = JsonValue.object(Set.of());
    reads.forEach((path, digest) -> object.put(path, put(TapeObject.FILE_BEFORE.create(), digest)));
    return object;
  }

  static JsonValue write(List<FileChange> changes) {
    JsonValue list = JsonValue.list().wrapping(Wrapping.SPREAD);
    for (FileChange change : changes) {
      JsonValue item = TapeObject.FILE.create().put("path", change.path());
      MARKS.forEach((mark, name) -> item.putIf(change.is(mark), name, true));
      if (!(change.before() instanceof FileState.Absent)) {
        item.put("before", put(TapeObject.FILE_BEFORE.create(), change.before()));
      }
      list.add(put(item, change.after()));
    }
    return list;
  }

  private static JsonValue put(JsonValue item, FileState state) {
    if (state instanceof FileState.Digest digest) {
      return item.put("digest", digest.value())
          .putIf(!digest.secrets().isEmpty(), "secrets", digest.secrets());
    }
    if (state instanceof FileState.Link link) {
      return item.put("link", link.target());
    }
    if (state instanceof FileState.Folder folder) {
      return item.put("folder", true).putIfSet("mode", octal(folder.mode()));
    }
    if (state instanceof FileState.Content file) {
      item.putIf(file.executable(), "executable", true).putIfSet("mode", octal(file.mode()));
      return file.isText()
          ? putParts(item, "text", lines(file.data()))
          : putParts(item, "gzip_b64", packed(file.data()));
    }
    return item.put("removed", true);
  }

  private static JsonValue putParts(JsonValue item, String name, List<?> parts) {
    if (parts.size() == 1) {
      return item.put(name, parts.get(0));
    }
    item.wrapping(Wrapping.SPREAD).put(name, parts);
    requireNonNull(item.member(name)).wrapping(Wrapping.SPREAD);
    return item;
  }

  private static List<JsonValue.Text> lines(Bytes text) {
    return DataSplitter.cut(text, text.length() > BULK).stream()
        .map(piece -> new JsonValue.Text(piece.data()))
        .toList();
  }

  private static List<JsonValue.Binary> packed(Bytes data) {
    var buffer = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(buffer)) {
      out.write(data.toArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Bytes packed = Bytes.of(buffer.toByteArray());
    var parts = new ArrayList<JsonValue.Binary>();
    for (int from = 0; from < packed.length(); from += BASE64_LINE) {
      parts.add(
          new JsonValue.Binary(packed.slice(from, Math.min(from + BASE64_LINE, packed.length()))));
    }
    return parts;
  }
}
