package dev.ccontrol.replay.fs.internal.codec;

import static java.util.Objects.requireNonNullElse;

import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.fs.internal.json.JsonValue;
import dev.ccontrol.replay.fs.internal.json.JsonValue.Kind;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one document, in any dialect, as a tape. */
final class TapeReader {
  private static final List<String> STREAMS = List.of("stdout", "stderr");

  private final NoteCollector notes = new NoteCollector();
  private final FileFields files = new FileFields(notes);

  Tape read(JsonValue root) {
    JsonField tape = TapeObject.TAPE.open(JsonField.root(root), notes);
    int version = version(tape.get("formatVersion"));
    TapeMeta meta = MetaReader.read(tape.get("meta").required(), version, notes);
    var session = new LinkedHashMap<String, String>();
    for (JsonField member : tape.get("session").members()) {
      if (member.is(Kind.STRING)) {
        session.put(member.name(), member.text());
      } else {
        notes.unknown(member.value());
      }
    }
    var inputs = new InputReader(version > 0, meta.kind(), notes);
    List<Exchange> exchanges = exchanges(tape.get("exchanges").required(), inputs, version);
    return new Tape(version, meta, session, exchanges, notes.collect(root));
  }

  private static int version(JsonField field) {
    Number number = field.number();
    if (number != null && number.doubleValue() > Tape.FORMAT_VERSION) {
      throw field.problem(
          field.spelling()
              + " is newer than this ccontrol, which reads up to "
              + Tape.FORMAT_VERSION
              + "; upgrade ccontrol");
    }
    return field.present() ? field.between(1, Tape.FORMAT_VERSION) : 0;
  }

  private List<Exchange> exchanges(JsonField list, InputReader inputs, int version) {
    var exchanges = new ArrayList<Exchange>();
    boolean shifted = false;
    for (JsonField item : list.items()) {
      Exchange exchange = exchange(item.required(), inputs, version);
      if (exchanges.isEmpty() && exchange.input() != null) {
        // The model always begins with the launch's own exchange, which other recorders leave out.
        String prompt = requireNonNullElse(exchange.pre().prompt(), "");
        exchanges.add(prompt.isEmpty() ? Exchange.of(null) : Exchange.of(null, Chunk.of(prompt)));
        shifted = true;
      } else if (!exchanges.isEmpty() && exchange.input() == null) {
        throw item.problem(
            "has no input, which only the first may lack; add one, or move its output"
                + " to the exchange before");
      }
      if (shifted) {
        item.value().alias(Integer.toString(exchanges.size()));
      }
      exchanges.add(exchange);
    }
    if (exchanges.isEmpty()) {
      throw list.problem("is empty; add one, or record the tape again");
    }
    return exchanges;
  }

  private Exchange exchange(JsonField fields, InputReader inputs, int version) {
    TapeObject.EXCHANGE.open(fields, notes, version);
    var annotations = new LinkedHashMap<String, @Nullable Object>();
    for (JsonField annotation : fields.get("annotations").members()) {
      annotations.put(annotation.name(), annotation.value().plain());
    }
    var exchange =
        new Exchange(
            precondition(TapeObject.PRE.open(fields.get("pre"), notes)),
            fields.has("input") ? inputs.read(fields.get("input")) : null,
            chunks(TapeObject.OUTPUT.open(fields.get("output"), notes).get("chunks")),
            version >= 2 && fields.has("files") ? files.changes(fields.get("files")) : List.of(),
            exit(TapeObject.EXIT.open(fields.get("exit"), notes)),
            fields.get("cut").flag(),
            TapeValues.millis(fields.get("dur_ms")),
            annotations);
    if (exchange.cut()) {
      TapeRules.refuse(fields.get("cut"), TapeRules.flawInEnding(exchange));
    }
    return exchange;
  }

  private static Precondition precondition(JsonField fields) {
    if (!fields.present()) {
      return Precondition.NONE;
    }
    JsonField regex = fields.get("promptRegex");
    var pre =
        new Precondition(
            fields.get("prompt").spellingOrNull(),
            regex.spellingOrNull(),
            fields.get("stateHash").spellingOrNull());
    TapeRules.refuse(regex, TapeRules.flaw(pre));
    return pre;
  }

  /**
   * Joins each entry without a delay to the one before it. Entries with a comment or an unknown
   * field between them are not joined, so that the note is written back at the same line.
   */
  private List<Chunk> chunks(JsonField entries) {
    var chunks = new ArrayList<Chunk>();
    var parts = new ArrayList<Bytes>();
    long delay = 0;
    Channel channel = Channel.STDOUT;
    boolean noteAfter = false;
    for (JsonField entry : entries.items()) {
      TapeObject.CHUNK.open(entry, notes);
      boolean stderr = entry.has("stream") && entry.get("stream").oneOf(STREAMS).equals("stderr");
      Channel stream = stderr ? Channel.STDERR : Channel.STDOUT;
      boolean noteBefore = TapeObject.CHUNK.hasUnknown(entry) || isCommented(entry.value(), false);
      if (parts.isEmpty()
          || noteAfter
          || noteBefore
          || entry.has("delay_ms")
          || stream != channel) {
        if (!parts.isEmpty()) {
          chunks.add(new Chunk(delay, channel, Bytes.join(parts)));
          parts.clear();
        }
        delay = TapeValues.millis(entry.get("delay_ms"));
        channel = stream;
      }
      parts.add(TapeValues.data(entry));
      noteAfter = isCommented(entry.value(), true);
      if (noteBefore || noteAfter) {
        entry.value().alias(Integer.toString(chunks.size()));
      }
    }
    if (!parts.isEmpty()) {
      chunks.add(new Chunk(delay, channel, Bytes.join(parts)));
    }
    return chunks;
  }

  private static boolean isCommented(JsonValue entry, boolean trailing) {
    return !entry.comments(trailing).isEmpty() || entry.commentedInside();
  }

  private static @Nullable ExitStatus exit(JsonField exit) {
    JsonField code = exit.get("code");
    if (!exit.has("signal")) {
      if (!code.present() && TapeObject.EXIT.hasUnknown(exit)) {
        throw exit.problem("has no code or signal; add one");
      }
      // Other recorders write two nulls for a program that was still running.
      return code.present() ? ExitStatus.exited(code.between(0, 255)) : null;
    }
    ExitStatus killed = ExitStatus.killedBy(TapeValues.signal(exit.get("signal")));
    if (code.present() && code.between(0, 255) != killed.code()) {
      throw exit.problem("has a code and a signal that disagree; keep one");
    }
    return killed;
  }
}
