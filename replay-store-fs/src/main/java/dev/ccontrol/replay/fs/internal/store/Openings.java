package dev.ccontrol.replay.fs.internal.store;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.TapeOpening;
import dev.ccontrol.replay.store.TapeCodec;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out a tape's {@link TapeOpening}. */
final class Openings {
  private Openings() {}

  /**
   * Returns null for a tape that is always read: a foreign one, one of a scope, or one that does
   * not begin by waiting for bytes.
   */
  static @Nullable TapeOpening of(Tape tape, TapeCodec codec) {
    List<Exchange> exchanges = tape.exchanges();
    if (tape.formatVersion() == 0
        || tape.meta().scope() != null
        || exchanges.size() < 2
        || exchanges.get(0).exit() != null) {
      return null;
    }
    Input first = exchanges.get(1).input();
    Bytes bytes =
        first instanceof Input.Line line
            ? Bytes.utf8(line.text() + "\n")
            : first instanceof Input.Raw raw ? raw.data() : null;
    if (bytes == null) {
      return null;
    }
    var document = new ByteArrayOutputStream();
    try {
      codec.encode(beforeInput(tape), document);
    } catch (IOException | ReplayException unwritable) {
      return null;
    }
    return TapeOpening.of(TapeFiles.checksum(Bytes.of(document.toByteArray())), bytes);
  }

  /**
   * Returns all that a replay uses of a tape before the first input, without times. Of what
   * follows, that is the first input's annotations, and whether the program reads to the end.
   */
  private static Tape beforeInput(Tape tape) {
    Exchange startUp = tape.exchanges().get(0);
    var exchanges = new ArrayList<Exchange>();
    exchanges.add(
        startUp
            .withOutput(
                startUp.output().stream()
                    .map(chunk -> new Chunk(0, chunk.channel(), chunk.data()))
                    .toList())
            .withDuration(startUp.cut() ? startUp.durationMillis() : 0));
    exchanges.add(
        new Exchange(
            Precondition.NONE,
            new Input.Line("", Echo.NONE),
            List.of(),
            List.of(),
            null,
            false,
            0,
            tape.exchanges().get(1).annotations()));
    if (tape.exchanges().stream().anyMatch(exchange -> exchange.input() instanceof Input.Eof)) {
      exchanges.add(Exchange.of(new Input.Eof()));
    }
    return new Tape(
        tape.formatVersion(),
        tape.meta().toBuilder().createdAt(null).build(),
        tape.session(),
        exchanges,
        List.of());
  }
}
