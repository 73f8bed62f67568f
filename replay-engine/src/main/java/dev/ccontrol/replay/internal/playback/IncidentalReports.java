package dev.ccontrol.replay.internal.playback;

import dev.ccontrol.replay.internal.playback.input.InputCursor;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.internal.terminal.InputReports;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Fits a person's input to the tape. Nobody can move the mouse along the same cells twice, or
 * switch windows at the same moments. So such a report is dropped unless the tape has it next, and
 * those on the tape are played when the person goes on to something else.
 *
 * <p>Tapes before format 2 hold no focus, so for those it is dropped from any caller's input.
 */
final class IncidentalReports {
  private static final int ESC = 0x1b;

  private final ExchangePlayer player;
  private final InputCursor cursor;
  private final boolean person;

  IncidentalReports(ExchangePlayer player, InputCursor cursor, boolean person) {
    this.player = player;
    this.cursor = cursor;
    this.person = person;
  }

  /**
   * Hands on the first part of the input, after any recorded reports that it passes over.
   *
   * @param match takes a part, and the rest of the input after it
   * @return the rest
   */
  Bytes feedFirstPart(Bytes input, BiConsumer<Bytes, Bytes> match) {
    if (!person && (player.current().tape().formatVersion() > 1 || input.indexOf(ESC, 0) < 0)) {
      match.accept(input, Bytes.EMPTY);
      return Bytes.EMPTY;
    }
    int incidental = incidentalLength(input);
    int nextEscape = input.indexOf(ESC, 1);
    int end = incidental > 0 ? incidental : nextEscape < 0 ? input.length() : nextEscape;
    Bytes part = input.slice(0, end);
    Bytes rest = input.slice(end, input.length());
    if (incidental == 0) {
      passOver(part, recorded -> match.accept(recorded, input));
    }
    if (incidental == 0 || recordedNext().startsWith(part)) {
      match.accept(part, rest);
    }
    return rest;
  }

  private void passOver(Bytes given, Consumer<Bytes> match) {
    for (int length; person && (length = incidentalLength(recordedNext())) > 0; ) {
      Bytes report = recordedNext().slice(0, length);
      if (given.length() > 1 && report.startsWith(given)) {
        return; // The caller's own report may have come in two reads.
      }
      match.accept(report);
    }
  }

  /** Returns the length of the incidental report with which the input begins, or 0. */
  private int incidentalLength(Bytes input) {
    if (input.isEmpty() || input.get(0) != ESC) {
      return 0;
    }
    String start = input.slice(0, Math.min(input.length(), InputReports.LONGEST)).latin1();
    String report = start.substring(0, InputReports.lengthAt(start, 0));
    return InputReports.isFocus(report) || (person && InputReports.isMotion(report))
        ? report.length()
        : 0;
  }

  /** Returns what is left of the raw input that the current tape has next. */
  private Bytes recordedNext() {
    TapeEntry next = player.current().next();
    Bytes sent = cursor.pending(player.at());
    return next != null
            && next.exchange().input() instanceof Input.Raw raw
            && raw.data().startsWith(sent)
        ? raw.data().slice(sent.length(), raw.data().length())
        : Bytes.EMPTY;
  }
}
