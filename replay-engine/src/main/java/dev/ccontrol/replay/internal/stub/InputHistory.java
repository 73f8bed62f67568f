package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * The input of a logged call. With each part it keeps the end of the output before it, since a
 * password is known by its prompt. Thread-safe.
 */
final class InputHistory {
  private static final int MOST_INPUT = 256 * 1024;
  private static final int MOST_PARTS = 10_000;
  private static final int PROMPT_BYTES = 256;

  private record Part(Bytes shownBefore, Bytes data, boolean hidden) {}

  private final List<Part> parts = new ArrayList<>();
  private Bytes shown = Bytes.EMPTY;
  private int length;
  private boolean truncated;

  synchronized void shown(Bytes output) {
    if (!truncated) {
      Bytes recent = last(PROMPT_BYTES, output);
      // Joining copies, which lets go of the larger array that a slice would keep.
      shown = Bytes.join(List.of(last(PROMPT_BYTES - recent.length(), shown), recent));
    }
  }

  private static Bytes last(int count, Bytes data) {
    return data.slice(Math.max(0, data.length() - count), data.length());
  }

  synchronized void sent(Bytes data) {
    int room = truncated || parts.size() == MOST_PARTS ? 0 : MOST_INPUT - length;
    truncated |= data.length() > room;
    if (room > 0 && !data.isEmpty()) {
      Bytes kept = Bytes.of(data.slice(0, Math.min(room, data.length())).toArray());
      parts.add(new Part(shown, kept, false));
      length += kept.length();
      shown = Bytes.EMPTY;
    }
  }

  /** Notes that the call may have been given more than it was seen to be sent. */
  synchronized void mayLackSome() {
    truncated = true;
  }

  /** Notes that the terminal hid the last input. */
  synchronized void lastWasHidden() {
    if (!parts.isEmpty()) {
      Part last = parts.remove(parts.size() - 1);
      parts.add(new Part(last.shownBefore, last.data, true));
    }
  }

  /** Forgets the input after the first {@code count} bytes. */
  synchronized void keepFirst(long count) {
    truncated &= count > length;
    while (length > count) {
      Part last = parts.remove(parts.size() - 1);
      length -= last.data.length();
      if (length < count) {
        parts.add(
            new Part(last.shownBefore, last.data.slice(0, (int) count - length), last.hidden));
        length = (int) count;
      }
    }
  }

  synchronized boolean isEmpty() {
    return parts.isEmpty();
  }

  synchronized boolean truncated() {
    return truncated;
  }

  /** Returns the history in the form of a tape's exchanges, which is what masking works on. */
  synchronized List<Exchange> exchanges() {
    var exchanges = new ArrayList<Exchange>();
    Exchange current = Exchange.of(null);
    LastLine prompt = LastLine.EMPTY;
    for (Part part : parts) {
      exchanges.add(answered(current, part.shownBefore));
      prompt = prompt.after(part.shownBefore);
      current =
          Exchange.of(new Input.Raw(part.data, Echo.NONE))
              .withPre(Precondition.prompt(prompt.get()));
      current = part.hidden ? current.withAnnotation(Exchange.PASSWORD_PROMPT, true) : current;
    }
    exchanges.add(answered(current, shown));
    return exchanges;
  }

  /** Joins the input of what {@link #exchanges} returned, before or after masking. */
  static Bytes inputOf(List<Exchange> exchanges) {
    return Bytes.join(
        exchanges.stream()
            .map(each -> each.input() instanceof Input.Raw raw ? raw.data() : Bytes.EMPTY)
            .toList());
  }

  private static Exchange answered(Exchange exchange, Bytes output) {
    return output.isEmpty()
        ? exchange
        : exchange.withOutput(List.of(new Chunk(0, Channel.STDOUT, output)));
  }
}
