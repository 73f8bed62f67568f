package dev.ccontrol.replay.internal.playback;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.Candidate;
import dev.ccontrol.replay.internal.playback.input.Forecast;
import dev.ccontrol.replay.internal.playback.input.InputCursor;
import dev.ccontrol.replay.internal.playback.input.Position;
import dev.ccontrol.replay.internal.storage.index.LaunchGroup;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.text.Bytes;
import java.util.HashSet;
import java.util.List;

/**
 * Input that has arrived and is yet to be matched. Where tapes begin alike, it chooses among them.
 */
final class WaitingInput {
  private final Call call;
  private final List<Candidate> candidates;
  private final InputCursor cursor;
  private Bytes announced = Bytes.EMPTY;
  private Forecast forecast = Forecast.OPEN;

  WaitingInput(Call call, List<Candidate> candidates, InputCursor cursor) {
    this.call = call;
    this.candidates = candidates;
    this.cursor = cursor;
  }

  /** Notes input that is going to be written. */
  void announce(Bytes input) {
    announced = input;
  }

  void written(Bytes data) {
    announced =
        announced.startsWith(data)
            ? announced.slice(data.length(), announced.length())
            : Bytes.EMPTY;
  }

  /**
   * Returns whether two tapes may have the same first line of input, so that later input may
   * matter.
   */
  boolean hasRivalTapes() {
    var firstLines = new HashSet<String>();
    for (Candidate candidate : candidates) {
      if (candidate.group().hasUnreadTapes()) {
        return true;
      }
      for (StoredTape stored : candidate.group().tapes()) {
        List<Exchange> exchanges = stored.tape().exchanges();
        Bytes first =
            exchanges.size() < 2
                ? null
                : Keystrokes.of(
                    requireNonNull(exchanges.get(1).input()), call.launch().onTerminal());
        if (first != null && !firstLines.add(first.latin1().lines().findFirst().orElse(""))) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Makes a new forecast if more input has arrived. {@code unsent} is the rest of the present
   * write.
   */
  void lookAhead(List<Position> arrivals, Bytes unsent) {
    int waiting = unsent.length() + announced.length();
    LaunchGroup first = candidates.get(0).group();
    boolean severalTapes =
        candidates.size() > 1 || first.hasUnreadTapes() || first.tapes().size() > 1;
    if (waiting > 0
        && severalTapes
        && cursor.sent() + waiting > forecast.known()
        && call.rules().order() == MatchOrder.SEQUENCE) {
      forecast = cursor.forecast(arrivals, unsent.concat(announced));
    }
  }

  /** Returns the forecast, while the input has not gone past what it covers. */
  Forecast forecast() {
    return cursor.sent() <= forecast.reach() ? forecast : Forecast.OPEN;
  }
}
