package dev.ccontrol.replay.internal.play;

import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a replay passes on when the real program takes over.
 *
 * @param played the exchanges that the caller has had, with its own input
 * @param pending the bytes sent since, which nothing has answered
 * @param control the EOF, resize or signal that followed them
 * @param shownEarly output that the caller has had beyond {@code played}, such as an echo
 * @param waitedInVain whether the caller has waited here for more than the tape had
 * @param midAnswer whether the program may have more to say to the input that was played last
 * @param endedTape the tape at whose end the replay stands, which may be extended
 */
public record Handover(
    List<Exchange> played,
    Bytes pending,
    @Nullable Input control,
    Transcript shownEarly,
    boolean waitedInVain,
    boolean midAnswer,
    @Nullable StoredTape endedTape) {

  /** Nothing has been played or sent. */
  public static final Handover FRESH =
      new Handover(List.of(), Bytes.EMPTY, null, Transcript.EMPTY, false, false, null);

  /** Returns whether any input came before the answer to the one before it. */
  public boolean typedAhead() {
    return midAnswer || Annotations.typedAhead(played) > 0;
  }

  /** Returns all the bytes that the caller has sent to a terminal. */
  public Bytes keys() {
    var keys = new ArrayList<Bytes>();
    for (Exchange exchange : played) {
      Input input = exchange.input();
      keys.add(
          Objects.requireNonNullElse(
              input == null ? null : Keystrokes.of(input, true), Bytes.EMPTY));
    }
    keys.add(pending);
    return Bytes.join(keys);
  }
}
