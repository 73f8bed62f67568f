package dev.ccontrol.replay.fs.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.store.TapeCodec;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Shorthand for the codec's tests. */
final class Documents {
  static final TapeCodec CODEC = new Json5TapeCodec();

  private Documents() {}

  static Tape decode(String text) {
    return CODEC.decode("t.json5", Bytes.utf8(text));
  }

  static String encode(Tape tape) {
    var out = new ByteArrayOutputStream();
    try {
      CODEC.encode(tape, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(UTF_8);
  }

  static List<String> validate(String text) {
    return CODEC.validate("t.json5", Bytes.utf8(text)).stream()
        .map(problem -> (problem.fatal() ? "fatal " : "") + problem)
        .toList();
  }

  static String fixture() throws IOException {
    try (InputStream in = Documents.class.getResourceAsStream("/tapes/format-1.json5")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  static Tape printing(Bytes output) {
    return Tape.of(
        TapeMeta.builder("demo").build(),
        List.of(Exchange.of(null, new Chunk(1, Channel.STDOUT, output))));
  }
}
