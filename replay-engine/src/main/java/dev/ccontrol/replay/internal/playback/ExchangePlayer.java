package dev.ccontrol.replay.internal.playback;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.echo.Alignment;
import dev.ccontrol.replay.internal.echo.Alignment.Unshown;
import dev.ccontrol.replay.internal.echo.EchoAligner;
import dev.ccontrol.replay.internal.files.FileReplay;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.internal.playback.input.Position;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Knows the call's place on its current tape, and plays the chosen exchange. On a change of tapes
 * it leaves out what the caller has already had.
 */
final class ExchangePlayer {
  private final Call call;
  private final PlayedHistory history;
  private final OutputEmitter emitter;
  private final KeyEcho keyEcho;
  private final FileReplay files;
  private final Set<String> earlierTapes = new LinkedHashSet<>();

  private Choice last;

  ExchangePlayer(
      Call call,
      PlayedHistory history,
      OutputEmitter emitter,
      KeyEcho keyEcho,
      FileReplay files,
      Choice start) {
    this.files = files;
    this.call = call;
    this.history = history;
    this.emitter = emitter;
    this.keyEcho = keyEcho;
    this.last = start;
    call.context().follow(current().tape(), current().stored().id());
  }

  void start() {
    Exchange startUp = history.render(current().tape(), 0, at());
    play(startUp, Unshown.of(startUp));
  }

  /** Goes on at this root of another tree, if it has the tape whose start-up has been played. */
  void moveToSameExchangeAt(Position root) {
    String id = current().stored().id();
    for (TapeEntry entry : root.node().entries()) {
      if (entry.stored().id().equals(id)) {
        last = new Choice(root, entry, null);
      }
    }
  }

  /** Returns the exchange that was played last. */
  Choice last() {
    return last;
  }

  Position at() {
    return last.position();
  }

  TapeEntry current() {
    return last.entry();
  }

  /** Returns the tapes, other than the present one, whose output the call has had. */
  Set<String> earlierTapes() {
    return earlierTapes;
  }

  /**
   * Plays what a choice has that the caller has not had.
   *
   * @param keys the input since the exchange that was played last
   */
  void play(Choice choice, Bytes keys) {
    Choice before = last;
    Alignment alignment = choice.alignment();
    Exchange exchange =
        history.render(choice.entry().tape(), choice.entry().index(), choice.position());
    last = choice;
    if (!before.entry().stored().id().equals(current().stored().id())) {
      if (alignment == null || alignment.otherBanner()) {
        earlierTapes.add(before.entry().stored().id());
      }
      call.context().follow(current().tape(), current().stored().id());
    }
    boolean sameInput =
        choice.position().parent() != null
            && requireNonNull(choice.position().parent()).offset() == before.position().offset();
    if (alignment == null) {
      play(exchange, keyEcho.finish(Unshown.of(exchange), exchange, sameInput));
      return;
    }
    List<Exchange> played = history.render(current().tape(), at());
    List<Unshown> rest = alignment.unshown().subList(0, played.size());
    for (int i = 0; i < played.size(); i++) {
      if (i == played.size() - 1) {
        say(i, exchange, keyEcho.finish(rest.get(i), exchange, sameInput));
      } else if (!rest.get(i).chunks().isEmpty()) {
        say(i, played.get(i), rest.get(i));
      }
    }
    if (alignment.coversShown() && alignment.exchangesBegun() <= played.size()) {
      history.replaceWith(played);
    } else if (choice.position() != before.position()) {
      Exchange seen =
          EchoAligner.withWholeOutput(
              sameInput || keys.isEmpty()
                  ? exchange
                  : exchange.withInput(new Input.Raw(keys, Echo.NONE)),
              rest.stream().flatMap(part -> part.chunks().stream()).toList());
      history.addAheadOfTape(
          before.entry().interrupted() ? seen.withAnnotation(Annotations.TYPED_AHEAD, true) : seen);
    }
    call.context().moveTo(history.size(), history.lastLine(), null);
  }

  private void play(Exchange exchange, Unshown output) {
    say(history.size(), exchange, output);
    history.add(exchange);
    call.context().moveTo(history.size(), history.lastLine(), null);
  }

  private void say(int index, Exchange exchange, Unshown output) {
    call.context().moveTo(index, history.lastLine(), exchange.input());
    call.debug("hit", () -> "exchange " + index);
    // Where exchanges may come in any order, the index is the call's and not the tape's.
    int onTape =
        call.rules().order() == MatchOrder.ANY
            ? current().index()
            : Math.min(index, current().index());
    new Templates(current().tape(), call).share(onTape, at().bindings());
    emitter.say(
        exchange, output, current().tape().meta(), () -> files.play(current(), at().bindings()));
  }
}
