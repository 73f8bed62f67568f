package dev.ccontrol.replay.internal.conversation;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * All that a caller saw, echo included, whatever the timing.
 *
 * @param out the terminal or stdout
 * @param err stderr
 */
public record Transcript(Bytes out, Bytes err) {

  public static Transcript of(List<Exchange> exchanges) {
    var out = new ArrayList<Bytes>();
    var err = new ArrayList<Bytes>();
    for (Exchange exchange : exchanges) {
      Input input = exchange.input();
      if (input != null) {
        out.add(input.echoed());
      }
      for (Chunk chunk : exchange.output()) {
        (chunk.channel() == Channel.STDOUT ? out : err).add(chunk.data());
      }
    }
    return new Transcript(Bytes.join(out), Bytes.join(err));
  }

  public Bytes on(Channel channel) {
    return channel == Channel.STDOUT ? out : err;
  }

  public boolean isEmpty() {
    return out.isEmpty() && err.isEmpty();
  }

  public boolean startsWith(Transcript prefix) {
    return out.startsWith(prefix.out) && err.startsWith(prefix.err);
  }

  /**
   * Returns whether both could be views of the same run: on each channel, one begins with the
   * other.
   */
  public boolean agreesWith(Transcript other) {
    return agree(out, other.out) && agree(err, other.err);
  }

  private static boolean agree(Bytes a, Bytes b) {
    return a.commonPrefix(b) == Math.min(a.length(), b.length());
  }

  /** Returns the text to compare and show: stdout, then stderr. */
  public String text() {
    return out.text() + err.text();
  }
}
