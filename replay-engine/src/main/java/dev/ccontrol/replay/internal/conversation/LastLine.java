package dev.ccontrol.replay.internal.conversation;

import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.util.ArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The last line that output has shown: the prompt. Immutable.
 *
 * @param raw the bytes since the last line feed, or null if there are too many for a prompt
 */
public record LastLine(@Nullable Bytes raw) implements Supplier<String> {
  public static final LastLine EMPTY = new LastLine(Bytes.EMPTY);

  /** A longer line is dropped, not cut: a cut could leave half a secret that nothing recognizes. */
  private static final int MOST_BYTES = 1024;

  /** Returns the tape with each prompt that it states taken anew from its own output. */
  public static Tape promptsFromOutput(Tape tape) {
    var exchanges = new ArrayList<Exchange>(tape.exchanges().size());
    LastLine shown = EMPTY;
    for (Exchange exchange : tape.exchanges()) {
      Precondition pre = exchange.pre();
      exchanges.add(
          pre.prompt() == null
              ? exchange
              : exchange.withPre(
                  new Precondition(shown.get(), pre.promptRegex(), pre.stateHash())));
      shown = shown.after(exchange);
    }
    return tape.withExchanges(exchanges);
  }

  public LastLine after(Bytes output) {
    int length = output.length();
    for (int i = length - 1; i >= 0 && length - i <= MOST_BYTES + 1; i--) {
      if (output.get(i) == '\n') {
        return new LastLine(output.slice(i + 1, length));
      }
    }
    return new LastLine(
        raw == null || raw.length() + length > MOST_BYTES ? null : raw.concat(output));
  }

  public LastLine after(Exchange exchange) {
    Input input = exchange.input();
    LastLine line = input == null ? this : after(input.echoed());
    for (Chunk chunk : exchange.output()) {
      line = line.after(chunk.data());
    }
    return line;
  }

  /** Returns the line as a person sees it: no escapes, and only what follows a carriage return. */
  @Override
  public String get() {
    String text = raw == null ? "" : TerminalText.withoutEscapes(raw.text());
    var shown = new StringBuilder();
    boolean overwrite = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\r') {
        overwrite = true;
      } else if (c == '\t' || !Character.isISOControl(c)) {
        if (overwrite) {
          shown.setLength(0);
          overwrite = false;
        }
        shown.append(c);
      }
    }
    return shown.toString();
  }
}
