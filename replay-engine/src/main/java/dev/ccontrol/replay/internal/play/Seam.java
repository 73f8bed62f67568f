package dev.ccontrol.replay.internal.play;

import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The point in a tape's output that a session has reached on another tape. A terminal echoes keys
 * as they come, so where a caller typed ahead, two recordings of the same answers have the echo in
 * different places, and a line editor may show it twice.
 *
 * @param played the tape's output up to that point
 * @param beyondInput how far that is past the latest input; negative if it is short of it
 * @param saysMore whether the tape has more than echo from there to its next input
 */
record Seam(Transcript played, int beyondInput, boolean saysMore) {

  /**
   * Returns the seam, or null if the outputs differ in bytes that cannot be echo.
   *
   * @param latest the index of the latest input among the tape's exchanges
   */
  static @Nullable Seam find(Bytes played, List<Exchange> tape, int latest) {
    Bytes recorded = Transcript.of(tape).out();
    BitSet echo = echoable(tape.subList(0, latest + 1));
    BitSet laterEcho = echoable(tape);
    int end = Transcript.of(tape.subList(0, latest + 1)).out().length();
    // Past the latest input, the tape also has the echo of keys that this session may never type.
    var ahead = new ByteArrayOutputStream();
    int at = 0;
    for (int i = 0; i < played.length(); ) {
      if (at < recorded.length() && recorded.get(at) == played.get(i)) {
        if (at >= end) {
          ahead.write(played.get(i));
        }
        at++;
        i++;
      } else if (echo.get(played.get(i))) {
        i++;
      } else if (at < recorded.length() && (at < end ? echo : laterEcho).get(recorded.get(at))) {
        at++;
      } else if (at == recorded.length() && tape.get(tape.size() - 1).cut()) {
        break;
      } else {
        return null;
      }
    }
    boolean saysMore = false;
    for (int i = at; i < end && !saysMore; i++) {
      saysMore = !echo.get(recorded.get(i));
    }
    return new Seam(
        Transcript.of(
            Channel.STDOUT,
            recorded.slice(0, Math.min(at, end)).concat(Bytes.of(ahead.toByteArray()))),
        at - Transcript.of(tape.subList(0, latest)).out().length(),
        saysMore);
  }

  private static BitSet echoable(List<Exchange> exchanges) {
    var bytes = new BitSet();
    bytes.set('\r');
    bytes.set('\n');
    for (Exchange exchange : exchanges) {
      Bytes keys = exchange.input() == null ? null : Keystrokes.of(exchange.input(), true);
      for (int i = 0; keys != null && i < keys.length(); i++) {
        bytes.set(keys.get(i));
      }
    }
    return bytes;
  }
}
