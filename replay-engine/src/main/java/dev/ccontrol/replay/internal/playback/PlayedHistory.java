package dev.ccontrol.replay.internal.playback;

import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.internal.playback.input.Position;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The exchanges that have been played to a call, each with the input that the call really sent. */
final class PlayedHistory {
  private final Call call;
  private final boolean person;
  private final List<Exchange> exchanges = new ArrayList<>();
  private boolean aheadOfTape;
  private int noMoreOutputOffset = -1;
  private LastLine lastLine = LastLine.EMPTY;

  /** A {@code person} at a terminal needs the echo and line ends that foreign tapes leave out. */
  PlayedHistory(Call call, boolean person) {
    this.call = call;
    this.person = person;
  }

  List<Exchange> exchanges() {
    return exchanges;
  }

  LastLine lastLine() {
    return lastLine;
  }

  int size() {
    return exchanges.size();
  }

  Transcript transcript() {
    return Transcript.of(exchanges);
  }

  void add(Exchange exchange) {
    exchanges.add(exchange);
    lastLine = lastLine.after(exchange);
  }

  /**
   * Takes another tape's exchanges for what was played, once the caller has had all that they say.
   */
  void replaceWith(List<Exchange> played) {
    exchanges.clear();
    lastLine = LastLine.EMPTY;
    aheadOfTape = false;
    played.forEach(this::add);
  }

  /**
   * Adds an exchange as it was delivered, when some output was delivered earlier than the current
   * tape has it.
   */
  void addAheadOfTape(Exchange exchange) {
    add(exchange);
    aheadOfTape = true;
  }

  boolean isAheadOfTape() {
    return aheadOfTape;
  }

  /** Notes that the caller waited for more output at this position, and got none. */
  void markNoMoreOutput(Position position) {
    noMoreOutputOffset = position.offset();
  }

  /**
   * Returns how many exchanges on the way to a position the caller knows to have no more output.
   */
  int exchangesWithNoMoreOutput(Position end) {
    return (int)
        pathTo(end).stream()
            .filter(each -> each != end && each.offset() <= noMoreOutputOffset)
            .count();
  }

  /** Returns the positions from the start to this one. */
  private static List<Position> pathTo(Position end) {
    var path = new ArrayList<Position>();
    for (Position position = end; position != null; position = position.parent()) {
      path.add(position);
    }
    Collections.reverse(path);
    return path;
  }

  /** Returns a tape's exchanges up to a position, as this call would have had them. */
  List<Exchange> render(Tape tape, Position end) {
    List<Position> path = pathTo(end);
    var rendered = new ArrayList<Exchange>(path.size());
    for (int i = 0; i < path.size(); i++) {
      rendered.add(render(tape, i, path.get(i)));
    }
    return rendered;
  }

  /** Returns one exchange with its placeholders filled in and the call's own input. */
  Exchange render(Tape tape, int index, Position position) {
    Exchange exchange =
        new Templates(tape, call).expand(tape.exchanges().get(index), position.bindings());
    boolean foreign = person && !tape.recordedByUs();
    Input recorded = exchange.input();
    Input received = position.received();
    if (recorded instanceof Input.Line line && received instanceof Input.Line sent) {
      exchange =
          exchange.withInput(
              new Input.Line(sent.text(), echoOf(line, exchange.pre().prompt(), tape)));
    } else if (received instanceof Input.Raw sent && !(recorded instanceof Input.Eof)) {
      exchange =
          exchange.withInput(
              new Input.Raw(
                  sent.data(), recorded instanceof Input.Raw raw ? raw.echo() : Echo.NONE));
    }
    return foreign && tape.meta().kind() != TapeKind.PIPES ? withCrLf(exchange) : exchange;
  }

  /** Returns the exchanges after an entry, with the tape's own input. */
  List<Exchange> continuation(TapeEntry entry, Position position) {
    var exchanges = new ArrayList<Exchange>();
    var templates = new Templates(entry.tape(), call);
    for (TapeEntry later = entry.next(); later != null; later = later.next()) {
      exchanges.add(templates.expandAll(later.exchange(), position.bindings()));
    }
    return exchanges;
  }

  Echo echoOf(Input.Line line, @Nullable String prompt, Tape tape) {
    boolean missing = person && !tape.recordedByUs() && line.echo() == Echo.NONE;
    return missing && !asksForPassword(String.valueOf(prompt)) ? Echo.FULL : line.echo();
  }

  static boolean asksForPassword(String prompt) {
    return prompt.toLowerCase(Locale.ROOT).contains("pass");
  }

  private static Exchange withCrLf(Exchange exchange) {
    return exchange.withOutput(
        exchange.output().stream()
            .map(
                chunk ->
                    chunk.withData(
                        Bytes.ofLatin1(chunk.data().latin1().replaceAll("(?<!\r)\n", "\r\n"))))
            .toList());
  }

  /** Returns how a terminal showed the input of the exchanges from this one on. */
  InputMode inputModeSince(int first) {
    InputMode mode = InputMode.KEYS;
    for (int i = first; i < size(); i++) {
      Exchange exchange = exchanges().get(i);
      if (exchange.input() instanceof Input.Line line) {
        if (line.echo() != Echo.NONE) {
          return InputMode.KEYS;
        }
        mode =
            exchange.annotations().containsKey(Exchange.PASSWORD_PROMPT)
                ? InputMode.HIDDEN
                : InputMode.SILENT;
      }
    }
    return mode;
  }
}
