package dev.ccontrol.replay.internal.playback;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.playback.miss.InputMisses;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Decides what happens when a caller waits and the tape has no more output for the input so far:
 * another tape has more, the wait times out at once, or it is a miss.
 */
final class WaitResolver {
  /** A wait may be this much longer than the recorded one, since a caller's timing varies. */
  private static final long DRIFT_MILLIS = 100;

  /** How much later than in the recording a reader may go away. */
  private static final long READER_MILLIS = 2000;

  private final Call call;
  private final ExchangePlayer player;
  private final PlayedHistory history;
  private final TapeChooser chooser;
  private final InputMisses misses;
  private long waitedNanos;
  private long beforeSignalMillis;
  private boolean waitedInVain;

  WaitResolver(
      Call call,
      ExchangePlayer player,
      PlayedHistory history,
      TapeChooser chooser,
      InputMisses misses) {
    this.call = call;
    this.player = player;
    this.history = history;
    this.chooser = chooser;
    this.misses = misses;
  }

  /** Forgets the waits before the exchange that has just been played. */
  void reset() {
    waitedNanos = 0;
    beforeSignalMillis = 0;
    waitedInVain = false;
  }

  boolean inVain() {
    return waitedInVain;
  }

  /** Returns whether another tape had more to say, or throws if no recording waited so long. */
  boolean bringsMore(Duration timeout, boolean mayBeTyping, boolean midInput) {
    Exchange exchange = player.current().exchange();
    List<Choice> alike = null;
    if ((exchange.cut() || player.current().interrupted())
        && !midInput
        && call.rules().order() == MatchOrder.SEQUENCE) {
      alike = chooser.alike(player.at());
      for (Choice other : alike) {
        if (requireNonNull(other.alignment()).hasOutputIn(other.entry().index() + 1)) {
          player.play(other, Bytes.EMPTY);
          return true;
        }
      }
    }
    if (exchange.cut() && !midInput) {
      long left = TimeUnit.MILLISECONDS.toNanos(exchange.durationMillis()) - waitedNanos;
      if (TimeUnit.NANOSECONDS.convert(timeout) > left) {
        throw misses.waitedPastCut(player.current(), timeout);
      }
      waitedNanos += timeout.toNanos();
    } else if (alike != null
        && !mayBeTyping
        && !timeout.isZero()
        && alike.stream().noneMatch(other -> waited(other.entry(), timeout))) {
      throw misses.waitedForSkippedAnswer(player.current());
    }
    if (!midInput && call.rules().order() == MatchOrder.SEQUENCE) {
      refuseWaitPastSignal(timeout);
    }
    if (!timeout.isZero()) {
      waitedInVain = true;
      history.markNoMoreOutput(player.at());
    }
    return false;
  }

  /**
   * Throws if the caller waits longer than the recording did before it sent a signal. The program
   * might have said more in that time.
   */
  private void refuseWaitPastSignal(Duration timeout) {
    if (watchedMillis(player.current()) == Long.MAX_VALUE) {
      return;
    }
    beforeSignalMillis += Math.min(TimeUnit.MILLISECONDS.convert(timeout), Integer.MAX_VALUE);
    if (chooser.alike(player.at()).stream()
        .noneMatch(
            other ->
                beforeSignalMillis - DRIFT_MILLIS <= watchedMillis(other.entry())
                    && waited(other.entry(), timeout))) {
      throw misses.waitedPastSignal(player.current(), watchedMillis(player.current()), timeout);
    }
  }

  private static long watchedMillis(TapeEntry entry) {
    TapeEntry next = entry.next();
    return next == null ? Long.MAX_VALUE : Annotations.watchedMillis(next.exchange());
  }

  /** Returns whether the recording ran long enough to show this wait's outcome. */
  private static boolean waited(TapeEntry entry, Duration timeout) {
    return !entry.interrupted()
        && (!entry.exchange().cut() || entry.exchange().durationMillis() >= timeout.toMillis());
  }

  /** Returns whether the tape goes on after more input, or throws if it was cut before so long. */
  boolean needsInput(Duration quiet, boolean inputEnded) {
    Exchange exchange = player.current().exchange();
    if (exchange.cut()
        && (inputEnded || !call.launch().onTerminal())
        && quiet.toMillis() > exchange.durationMillis()) {
      throw misses.waitedPastCut(player.current(), Duration.ofDays(1));
    }
    TapeEntry next = player.current().next();
    if (next != null
        && new Input.Kill(Signal.PIPE).equals(next.exchange().input())
        && quiet.toMillis() > watchedMillis(player.current()) + READER_MILLIS) {
      throw misses.readsOn(player.current());
    }
    return !exchange.cut();
  }
}
