package dev.ccontrol.replay.fs.internal.codec;

import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.fs.internal.json.JsonValue;
import dev.ccontrol.replay.fs.internal.json.JsonValue.Wrapping;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.mode.Latency;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.tape.TemporaryName;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Lays out one tape as a document. */
final class TapeWriter {
  /** Over this size, an input or output is written in bulk: many lines share one entry. */
  private static final int BULK = 64 << 10;

  /** After this many bytes with one entry for each line, the rest of a tape is in bulk too. */
  private static final int TAPE_BULK = 1 << 20;

  private final Tape tape;
  private long bytesInLines;

  private TapeWriter(Tape tape) {
    this.tape = tape;
  }

  /**
   * Returns the document.
   *
   * @throws IllegalArgumentException if it could not be read back
   */
  static JsonValue document(Tape tape) {
    if (tape.formatVersion() < 0 || tape.formatVersion() > Tape.FORMAT_VERSION) {
      throw new IllegalArgumentException("there is no formatVersion " + tape.formatVersion());
    }
    var writer = new TapeWriter(tape);
    JsonValue exchanges = JsonValue.list().wrapping(Wrapping.SPREAD);
    for (Exchange exchange : tape.exchanges()) {
      exchanges.add(writer.exchange(exchange));
    }
    JsonValue root =
        TapeObject.TAPE
            .create()
            .putIf(tape.formatVersion() > 0, "formatVersion", tape.formatVersion())
            .put("meta", meta(tape.meta(), tape.formatVersion()))
            .putIf(
                !tape.session().isEmpty() || writer.hasNotes("/session"), "session", tape.session())
            .put("exchanges", exchanges);
    NotePlacer.place(tape.notes(), root);
    return root;
  }

  private boolean hasNotes(String path) {
    return tape.notes().stream().anyMatch(note -> note.path().startsWith(path));
  }

  private static void refuse(@Nullable String flaw) {
    if (flaw != null) {
      throw new IllegalArgumentException(flaw);
    }
  }

  private static JsonValue meta(TapeMeta meta, int version) {
    if ((!meta.after().isEmpty() || meta.reads() != null) && version < 2) {
      refuse("meta.after and meta.reads need formatVersion 2");
    }
    refuse(TapeRules.flaw(meta));
    TapeKind implied = meta.pty() == null ? TapeKind.ANY : TapeKind.PTY;
    double rate = meta.errorRate();
    JsonValue item =
        TapeObject.META
            .create()
            .putIfSet("createdAt", meta.createdAt())
            .put("program", meta.program())
            .put("args", meta.args())
            .putIfSet("env", meta.env())
            .putIfSet("cwd", meta.cwd())
            .putIfSet("reads", meta.reads() == null ? null : FileFields.write(meta.reads()))
            .putIf(meta.kind() != implied, "kind", JsonField.nameOf(meta.kind()))
            .putIfSet("pty", meta.pty() == null ? null : size(TapeObject.SIZE.create(), meta.pty()))
            .putIf(meta.mergeStderr(), "mergeStderr", true)
            .putIfSet("tag", meta.tag())
            .putIfSet("scope", meta.scope())
            .putIf(meta.call() > 0, "call", meta.call())
            .putIf(meta.step() > 0, "step", meta.step())
            .putIf(!meta.after().isEmpty(), "after", meta.after())
            .putIf(meta.parallel(), "parallel", true)
            .putIf(!meta.latency().isNone(), "latency", latency(meta.latency()))
            .putIf(
                rate != 0,
                "errorRate",
                rate == Math.rint(rate) ? (Object) (long) rate : (Object) rate)
            .putIfSet("seed", meta.seed())
            .putIf(
                !meta.redacted().isEmpty(),
                "redacted",
                meta.redacted().stream().map(TapeWriter::secret).toList())
            .putIf(
                !meta.temporary().isEmpty(),
                "temporary",
                meta.temporary().stream().map(TapeWriter::temporaryName).toList());
    meta.fields()
        .forEach(
            (name, value) -> {
              if (name.equals("redacted") && value instanceof Boolean) {
                item.putIf(meta.redacted().isEmpty(), name, value);
              } else if (TapeObject.META.isNewer(name, version)) {
                // The user's field comes from an older tape that this one replaces.
                String free = name + "_2";
                while (meta.fields().containsKey(free)) {
                  free += "_2";
                }
                item.put(free, value);
              } else if (item.reserves(name)) {
                refuse("meta." + name + " belongs to the format; give your own field another name");
              } else {
                item.put(name, value);
              }
            });
    return item;
  }

  private static JsonValue size(JsonValue item, TerminalSize size) {
    return item.put("rows", size.rows()).put("cols", size.cols());
  }

  private static Object latency(Latency latency) {
    if (latency.recorded()) {
      return "recorded";
    }
    return latency.minMillis() == latency.maxMillis()
        ? latency.minMillis()
        : List.of(latency.minMillis(), latency.maxMillis());
  }

  private static JsonValue temporaryName(TemporaryName name) {
    refuse(name.number() < 1 ? "temporary names are numbered from 1" : null);
    return TapeObject.TEMPORARY
        .create()
        .put("tmp", name.number())
        .put("example", name.example())
        .put("renew", name.renew().name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .putIfSet("env", name.env())
        .putIfSet("file", name.file())
        .putIf(name.place() > 0, "place", name.place());
  }

  private static JsonValue secret(MaskedSecret secret) {
    refuse(secret.number() < 1 ? "secrets are numbered from 1" : null);
    return TapeObject.SECRET
        .create()
        .put("secret", secret.number())
        .put("kind", secret.kind())
        .putIfSet("env", secret.env())
        .putIf(secret.spaces(), "spaces", true)
        .putIfSet("form", secret.form())
        .putIf(secret.encodes() > 0, "encodes", secret.encodes());
  }

  private JsonValue exchange(Exchange exchange) {
    refuse(TapeRules.flaw(exchange.pre()));
    refuse(TapeRules.flaw(exchange.input(), tape.meta().kind()));
    refuse(TapeRules.flawInEnding(exchange));
    refuse(
        !exchange.files().isEmpty() && tape.formatVersion() < 2
            ? "files need formatVersion 2"
            : null);
    JsonValue pre =
        TapeObject.PRE
            .create()
            .wrapping(Wrapping.ONE_LINE)
            .putIfSet("prompt", exchange.pre().prompt())
            .putIfSet("promptRegex", exchange.pre().promptRegex())
            .putIfSet("stateHash", exchange.pre().stateHash());
    // Input and output on lines of their own make a change of either a small diff.
    boolean answered = exchange.input() != null && !exchange.output().isEmpty();
    // A user's field of an older tape must not take the name that format 2 uses.
    return (tape.formatVersion() < 2
            ? TapeObject.EXCHANGE.create()
            : TapeObject.EXCHANGE.createWith("files"))
        .wrapping(answered ? Wrapping.SPREAD : Wrapping.FIT)
        .putIf(!pre.children().isEmpty(), "pre", pre)
        .putIfSet("input", exchange.input() == null ? null : input(exchange.input()))
        .put("output", TapeObject.OUTPUT.create().put("chunks", chunks(exchange.output())))
        .putIf(!exchange.files().isEmpty(), "files", FileFields.write(exchange.files()))
        .putIfSet("exit", exchange.exit() == null ? null : exit(exchange.exit()))
        .putIf(exchange.cut(), "cut", true)
        .putIf(exchange.durationMillis() > 0, "dur_ms", exchange.durationMillis())
        .putIf(!exchange.annotations().isEmpty(), "annotations", exchange.annotations());
  }

  private static JsonValue exit(ExitStatus exit) {
    return exit.signal() == null
        ? TapeObject.EXIT.create().put("code", exit.code())
        : TapeObject.EXIT.create().put("signal", exit.signal().name());
  }

  private JsonValue input(Input input) {
    JsonValue item = TapeObject.INPUT.create().wrapping(Wrapping.ONE_LINE);
    if (input instanceof Input.Line line) {
      item.put("kind", "line").put("dataText", new JsonValue.Text(Bytes.utf8(line.text())));
      return item.putIfSet("echo", echo(line.echo()));
    }
    if (input instanceof Input.Raw raw) {
      return raw(item.put("kind", "raw"), raw.data()).putIfSet("echo", echo(raw.echo()));
    }
    if (input instanceof Input.Resize resize) {
      return size(item.put("kind", "resize"), resize.size());
    }
    return input instanceof Input.Kill kill
        ? item.put("kind", "signal").put("signal", kill.signal().name())
        : item.put("kind", "eof");
  }

  private JsonValue raw(JsonValue input, Bytes data) {
    List<DataSplitter.Piece> pieces = DataSplitter.cut(data, isBulk(data.length()));
    boolean wouldReadAsLine = tape.formatVersion() == 0 && InputReader.looksLikeLine(data);
    if (pieces.size() == 1 && !wouldReadAsLine) {
      return pieces.get(0).into(input);
    }
    JsonValue parts = JsonValue.list().wrapping(Wrapping.SPREAD);
    for (DataSplitter.Piece piece : pieces) {
      parts.add(piece.into(TapeObject.PART.create().wrapping(Wrapping.ONE_LINE)));
    }
    return input.put("parts", parts);
  }

  private static @Nullable Object echo(Echo echo) {
    return switch (echo) {
      case NONE -> null;
      case FULL -> true;
      case TEXT -> "text";
      case IN_OUTPUT -> "output";
    };
  }

  private JsonValue chunks(List<Chunk> chunks) {
    long length = 0;
    for (Chunk chunk : chunks) {
      length += chunk.data().length();
    }
    boolean bulk = isBulk(length);
    if (chunks.size() == 1 && !bulk) {
      List<JsonValue> entries = entries(chunks.get(0), false);
      if (entries.size() == 1) {
        return JsonValue.list().add(entries.get(0));
      }
    }
    JsonValue array = JsonValue.list().wrapping(Wrapping.SPREAD);
    for (Chunk chunk : chunks) {
      array.add(JsonValue.deferred(TapeObject.CHUNK.spellings(), () -> entries(chunk, bulk)));
    }
    return array;
  }

  private boolean isBulk(long length) {
    if (length > BULK || (bytesInLines > TAPE_BULK && length > 256)) {
      return true;
    }
    bytesInLines += length;
    return false;
  }

  private static List<JsonValue> entries(Chunk chunk, boolean bulk) {
    var entries = new ArrayList<JsonValue>();
    for (DataSplitter.Piece piece : DataSplitter.cut(chunk.data(), bulk)) {
      JsonValue entry =
          TapeObject.CHUNK
              .create()
              .wrapping(Wrapping.ONE_LINE)
              .putIf(entries.isEmpty(), "delay_ms", Math.max(0, chunk.delayMillis()))
              .putIf(chunk.channel() == Channel.STDERR, "stream", "stderr");
      entries.add(piece.into(entry));
    }
    return entries;
  }
}
