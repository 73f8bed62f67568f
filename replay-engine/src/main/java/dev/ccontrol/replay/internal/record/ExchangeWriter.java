package dev.ccontrol.replay.internal.record;

import dev.ccontrol.replay.internal.conversation.AlternateScreen;
import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns groups of steps into exchanges, with their prompts and timing. */
final class ExchangeWriter {

  /** A program that has been silent for so long is taken to have answered. */
  private static final long SETTLED_NANOS = 1_000_000_000;

  private final boolean terminal;
  private final List<Exchange> exchanges = new ArrayList<>();
  private final List<Long> began = new ArrayList<>();
  private LastLine lastLine;
  private boolean midLine;
  private long lastInputAt;
  private long watchedSince;
  private boolean alternateScreen;
  private int scanned;
  private long lastActiveAt;

  /** Whether the program has only answered lines with lines, as cat does, and so has no prompt. */
  private boolean filter = true;

  ExchangeWriter(boolean terminal, LastLine lastLine) {
    this.terminal = terminal;
    this.lastLine = lastLine;
  }

  /**
   * Returns whether the output so far has left a full-screen program's alternate screen showing.
   */
  boolean fullScreen() {
    for (; scanned < exchanges.size(); scanned++) {
      alternateScreen =
          AlternateScreen.showsAfter(alternateScreen, exchanges.get(scanned).bytes(Channel.STDOUT));
    }
    return alternateScreen;
  }

  /**
   * Adds one exchange for these steps. The first {@code echoLength} bytes of their output are echo
   * that the player will make, and are not stored.
   */
  void add(@Nullable Input input, List<RecordedStep> steps, int echoLength) {
    RecordedStep last = steps.get(steps.size() - 1);
    lastInputAt = last.at;
    began.add(steps.get(0).at);
    var chunks = new ArrayList<Chunk>();
    var files = new ArrayList<FileChange>();
    long elapsed = 0;
    long activeAt = last.at;
    int skip = echoLength;
    for (RecordedStep step : steps) {
      files.addAll(step.files);
      for (RecordedStep.Timed timed : step.output()) {
        Bytes data =
            timed.data().slice(Math.min(skip, timed.data().length()), timed.data().length());
        skip -= timed.data().length() - data.length();
        if (!data.isEmpty()) {
          long since = Math.max(elapsed, (timed.at() - last.at) / 1_000_000);
          chunks.add(new Chunk(since - elapsed, timed.channel(), data));
          elapsed = since;
          activeAt = Math.max(activeAt, timed.at());
        }
      }
    }
    // In the middle of a line the prompt would include the keys typed so far, which may be a
    // secret.
    String prompt = input == null || midLine || fullScreen() ? "" : lastLine.get();
    var pre = new Precondition(prompt.isEmpty() ? null : prompt, null, steps.get(0).stateHash);
    var exchange =
        new Exchange(
            pre,
            input,
            SplitCharacters.keptWhole(chunks),
            FileChanges.joined(files),
            null,
            false,
            elapsed,
            Map.of());
    boolean hidden =
        last.mode == InputMode.HIDDEN
            && (input instanceof Input.Line || input instanceof Input.Raw);
    exchange = hidden ? exchange.withAnnotation(Exchange.PASSWORD_PROMPT, true) : exchange;
    if (terminal
        && input instanceof Input.Line
        && last.keys.indexOf('\r', 0) >= 0
        && last.keys.indexOf('\n', 0) >= 0) {
      exchange = exchange.withAnnotation(Annotations.CR_LF, true);
    }

    if (input != null && cameBeforeTheAnswer(steps.get(0))) {
      exchange = exchange.withAnnotation(Annotations.TYPED_AHEAD, true);
    }
    exchange = Annotations.withSettling(exchange, last.settling);
    if (last.ready != null) {
      exchange = exchange.withAnnotation(Annotations.READY, last.ready);
    }
    if (input instanceof Input.Kill) {
      exchange =
          exchange.withAnnotation(
              Annotations.WATCHED, (last.at - watchedSince + 999_999) / 1_000_000);
    }
    // The end of a pipe's input is logged when it is passed on, which may be long after it was
    // sent.
    watchedSince = !terminal && input instanceof Input.Eof ? watchedSince : last.at;
    filter = filter && isLikeAFilter(exchange);
    lastActiveAt = activeAt;
    exchanges.add(exchange);
    lastLine = lastLine.after(exchange);
    midLine =
        input instanceof Input.Raw raw
            && !Keystrokes.isLineEnd(raw.data().get(raw.data().length() - 1));
  }

  /** Adds a piece of an input that goes on in the next exchange, which therefore has no prompt. */
  void addUnfinished(Input piece, RecordedStep step) {
    add(piece, List.of(step), 0);
    midLine = true;
  }

  /** Returns whether the program may have had more to say when this input cut its answer off. */
  private boolean cameBeforeTheAnswer(RecordedStep step) {
    if (step.control != null || step.afterVainWait || step.at - lastActiveAt > SETTLED_NANOS) {
      return false;
    }
    Exchange before = exchanges.get(exchanges.size() - 1);
    if (before.input() == null) {
      return terminal ? lastLine.get().isEmpty() : before.output().isEmpty();
    }
    // If the previous input was typed ahead too, the output after it may answer a still earlier
    // one.
    boolean stillAhead = !step.afterWait && Annotations.has(before, Annotations.TYPED_AHEAD);
    if (!terminal) {
      return (stillAhead && exchanges.size() == 2)
          || (!before.output().isEmpty() && step.at - lastActiveAt < 0);
    }
    return before.input() instanceof Input.Line
        && (stillAhead
            || before.output().isEmpty()
            || (!filter && lastLine.get().isEmpty())
            || echoLags(before));
  }

  private boolean isLikeAFilter(Exchange exchange) {
    Bytes answer = terminal ? exchange.bytes(Channel.STDOUT) : Bytes.EMPTY;
    return lastLine.get().isEmpty()
        && (answer.isEmpty()
            || (exchange.input() != null && answer.indexOf('\n', 0) == answer.length() - 1));
  }

  private static boolean echoLags(Exchange exchange) {
    return exchange.input() instanceof Input.Line line
        && line.echo() == Echo.IN_OUTPUT
        && exchange.output().stream().allMatch(chunk -> chunk.data().indexOf('\n', 0) < 0);
  }

  /** Returns the index of the exchange that was under way at a time. */
  int exchangeAt(long time) {
    int index = Collections.binarySearch(began, time);
    return Math.max(0, index >= 0 ? index : -index - 2);
  }

  List<Exchange> finish(@Nullable ExitStatus exit, long endedAt) {
    int index = exchanges.size() - 1;
    Exchange last = exchanges.get(index);
    long millis = Math.max(last.durationMillis(), (endedAt - lastInputAt + 999_999) / 1_000_000);
    exchanges.set(
        index, exit == null ? last.cutAfter(millis) : last.withExit(exit).withDuration(millis));
    return exchanges;
  }
}
