package dev.ccontrol.replay.internal.play;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.call.Call;
import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.cursor.Position;
import dev.ccontrol.replay.internal.index.Entry;
import dev.ccontrol.replay.internal.mask.PasswordPrompts;
import dev.ccontrol.replay.internal.template.Templates;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Where a session stands in which tape. Plays what is chosen, and changes tapes without repeating
 * output.
 */
final class Playhead {
  private final Call call;
  private final History history;
  private final Speaker speaker;
  private final KeyEcho keyEcho;
  private final Set<String> heard = new LinkedHashSet<>();
  private Bytes echoedKeys = Bytes.EMPTY;
  private boolean warnedOfWildcard;
  private Position at;
  private Entry current;

  /** Plays the start-up output. */
  Playhead(Call call, History history, Speaker speaker, Choice start) {
    this.call = call;
    this.history = history;
    this.speaker = speaker;
    this.keyEcho = new KeyEcho(speaker);
    this.at = start.position();
    this.current = start.entry();
    call.context().follow(current.tape(), current.stored().id());
  }

  void start() {
    say(history.render(current.tape(), 0, at), at);
  }

  Position at() {
    return at;
  }

  Entry current() {
    return current;
  }

  /** Returns the tapes, other than the present one, whose output the session has had. */
  Set<String> heard() {
    return heard;
  }

  Transcript shownEarly() {
    return Transcript.of(Channel.STDOUT, Bytes.utf8(keyEcho.shown())).plus(speaker.ahead().get());
  }

  /**
   * Returns unanswered keys without the corrections that have been echoed already, so that a real
   * program's echo of them begins with what is on the screen.
   */
  Bytes asEchoed(Bytes pending) {
    return keyEcho.shown().isEmpty()
            || !pending.startsWith(echoedKeys)
            || !Keystrokes.corrected("\0" + echoedKeys.text()).equals("\0" + keyEcho.shown())
        ? pending
        : Bytes.utf8(keyEcho.shown()).concat(pending.slice(echoedKeys.length(), pending.length()));
  }

  void play(Choice choice) {
    Position position = choice.position();
    Entry entry = choice.entry();
    warnIfAnyLineMatches(entry);
    Exchange exchange = history.render(entry.tape(), entry.index(), position);
    boolean onward = position.parent() == at;
    if (choice.seam() != null) {
      speaker.ahead().set(Transcript.EMPTY); // The seam has counted it.
    }
    if (!keyEcho.shown().isEmpty()) {
      speaker
          .ahead()
          .set(
              Transcript.of(Channel.STDOUT, echoedSoFar(exchange, onward))
                  .plus(speaker.ahead().get()));
    }
    boolean anyOrder = call.rules().order() == MatchOrder.ANY;
    if (anyOrder || (onward && entry == current.next())) {
      if (anyOrder) {
        heard.add(current.stored().id());
      }
      moveTo(position, entry);
      say(exchange, position);
    } else if (choice.seam() != null) {
      cross(choice, choice.seam(), exchange);
    } else if (choice.diverges()) {
      diverge(position, entry);
    } else {
      join(position, entry, true);
    }
  }

  /** A program that merely turns the echo off cannot be told from one that asks for a password. */
  private void warnIfAnyLineMatches(Entry entry) {
    Exchange exchange = entry.exchange();
    if (warnedOfWildcard
        || !Annotations.has(exchange, Exchange.PASSWORD_PROMPT)
        || !(exchange.input() instanceof Input.Line line)
        || !new Templates(entry.tape(), call).hasWildcard(line.text(), at.bindings())) {
      return;
    }
    String prompt = history.lastLine().get().stripTrailing();
    if (!prompt.endsWith(":") && !PasswordPrompts.asks(prompt)) {
      warnedOfWildcard = true;
      call.warn(
          "wildcard",
          "the input of exchange "
              + entry.index()
              + " was typed with the echo off and masked as a password, so any line gets its answer. If it is no password, record with --no-redact");
    }
  }

  /** Plays what another tape has beyond the present output, without any new input. */
  void resume(Choice choice, Seam seam) {
    heard.add(current.stored().id());
    join(choice.position(), choice.entry(), false, seam.played());
  }

  private void cross(Choice choice, Seam seam, Exchange exchange) {
    heard.add(current.stored().id());
    Transcript played = seam.played();
    if (seam.beyondInput() > 0
        && exchange.input() instanceof Input.Line line
        && line.echo() != Echo.NONE) {
      speaker.echo(Bytes.utf8(line.text() + "\r\n"));
    } else if (seam.beyondInput() == 0) {
      played = played.plus(speaker.ahead().get());
    }
    join(choice.position(), choice.entry(), true, played);
  }

  private Bytes echoedSoFar(Exchange exchange, boolean onward) {
    Input input = requireNonNull(exchange.input());
    String text =
        input instanceof Input.Line line
            ? line.text()
            : input instanceof Input.Raw raw ? raw.data().text() : "";
    String onScreen = keyEcho.finish(onward ? text : keyEcho.shown());
    if (!onward || !input.echoed().isEmpty()) {
      return Bytes.utf8(onScreen);
    }
    Bytes output = exchange.bytes(Channel.STDOUT);
    return output.slice(0, KeyEcho.covering(output, onScreen));
  }

  /**
   * Steps back to a reading of the input that is still possible, on a tape with the same output.
   */
  void stepBackTo(Position position, Entry entry) {
    speaker.ahead().set(shownEarly());
    keyEcho.finish(keyEcho.shown());
    join(position, entry, false);
  }

  /** Moves to a tape whose output agrees with what was played, and plays only what is new in it. */
  private void join(Position position, Entry entry, boolean answer) {
    join(position, entry, answer, history.transcript().plus(speaker.ahead().get()));
  }

  private void join(Position position, Entry entry, boolean answer, Transcript played) {
    Transcript seen = played;
    List<Position> path = History.pathTo(position);
    List<Exchange> exchanges = history.render(entry.tape(), path);
    history.rewindTo(-1);
    moveTo(position, entry);
    int next = 0;
    for (; next < path.size() - (answer ? 1 : 0); next++) {
      Transcript said = Transcript.of(exchanges.subList(next, next + 1));
      if (!seen.startsWith(said)) {
        break;
      }
      seen = seen.beyond(said);
      history.add(exchanges.get(next), path.get(next));
    }
    speaker.ahead().set(seen);
    for (; next < path.size(); next++) {
      say(exchanges.get(next), path.get(next));
    }
  }

  private void diverge(Position position, Entry entry) {
    String left = current.stored().id();
    heard.add(left);
    List<Position> path = History.pathTo(position);
    int next = path.size() - 1;
    while (next > 1 && path.get(next - 1).offset() > at.offset()) {
      next--;
    }
    history.rewindTo(path.get(next - 1).offset());
    moveTo(position, entry);
    call.warn(
        "switch",
        "only "
            + entry.stored().id()
            + " has this input, but its output began differently from that of "
            + left
            + ", which was played so far");
    for (; next < path.size(); next++) {
      say(history.render(entry.tape(), next, path.get(next)), path.get(next));
    }
  }

  private void moveTo(Position position, Entry entry) {
    if (!entry.stored().id().equals(current.stored().id())) {
      call.context().follow(entry.tape(), entry.stored().id());
    }
    at = position;
    current = entry;
  }

  private void say(Exchange exchange, Position position) {
    int index = history.size();
    call.context().moveTo(index, history.lastLine(), exchange.input());
    call.debug("hit", () -> "exchange " + index);
    history.add(exchange, position);
    speaker.say(exchange, current.tape().meta());
    call.context().moveTo(index + 1, history.lastLine(), null);
  }

  /** Echoes keys of an unfinished input as the likeliest next exchange would. */
  void echo(Bytes pending) {
    String text = Keystrokes.corrected(pending.text());
    if (!pending.isUtf8() || text.chars().anyMatch(c -> c < ' ' && c != '\t')) {
      return;
    }
    echoedKeys = pending;
    Entry next = current.next();
    if (next == null && !at.node().isLeaf()) {
      next = at.node().firstChild().entries().get(0);
    }
    Input input = next == null ? null : next.exchange().input();
    if (next != null && input instanceof Input.Line line) {
      echoLine(text, line, next);
    } else if (input instanceof Input.Raw raw
        ? raw.echo().byPlayer()
        : !History.asksForPassword(history.lastLine().get())) {
      keyEcho.show(text);
    }
  }

  private void echoLine(String text, Input.Line line, Entry next) {
    Echo echo = history.echoOf(line, next.exchange().pre().prompt(), next.tape());
    if (echo.byPlayer()) {
      keyEcho.show(text);
    } else if (echo == Echo.IN_OUTPUT) {
      var templates = new Templates(next.tape(), call);
      Bytes output = templates.expand(next.exchange().bytes(Channel.STDOUT), at.bindings());
      // An unknown secret reads as stars, which the stars of a password field must not be taken
      // for.
      boolean drawn =
          templates.hasWildcard(line.text(), at.bindings())
              ? KeyEcho.covering(next.exchange().bytes(Channel.STDOUT), line.text()) > 0
              : KeyEcho.covering(output, templates.expand(line.text(), at.bindings())) > 0;
      if (drawn) {
        keyEcho.release(text, output);
      }
    }
  }
}
