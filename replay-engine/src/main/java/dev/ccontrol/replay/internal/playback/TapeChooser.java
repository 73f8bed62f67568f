package dev.ccontrol.replay.internal.playback;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.echo.Alignment;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.playback.input.Forecast;
import dev.ccontrol.replay.internal.playback.input.Position;
import dev.ccontrol.replay.internal.playback.miss.InputMisses;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.tape.Exchange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Picks the tape that answers, among those that have the inputs so far. A tape qualifies only if
 * its earlier output agrees with the output already delivered. Of those, the order is: one that
 * also has the input which is already waiting, the one being played, one with the very same bytes,
 * any other.
 */
final class TapeChooser {
  /** What a tape should share with the call so far, from the most to the least. */
  private enum Preference {
    SIZE_AND_BYTES(true, true),
    BYTES(false, true),
    SIZE(true, false),
    NOTHING(false, false);

    final boolean sameSize;
    final boolean sameBytes;

    Preference(boolean sameSize, boolean sameBytes) {
      this.sameSize = sameSize;
      this.sameBytes = sameBytes;
    }
  }

  private final Call call;
  private final PlayedHistory history;
  private final TapeClaims claims;
  private final InputMisses misses;
  private final Preconditions preconditions;
  private final boolean anyOrder;
  private final Set<String> beganDifferently = new HashSet<>();
  private @Nullable Supplier<TapeMissException> otherAnswer;

  TapeChooser(
      Call call,
      PlayedHistory history,
      TapeClaims claims,
      Preconditions preconditions,
      InputMisses misses) {
    this.call = call;
    this.history = history;
    this.claims = claims;
    this.preconditions = preconditions;
    this.misses = misses;
    this.anyOrder = call.rules().order() == MatchOrder.ANY;
  }

  /** Returns why the latest choice found nothing, if a tape had the input and could not be used. */
  @Nullable TapeMissException refusal() {
    TapeMissException unmet = preconditions.refusal();
    return unmet != null || otherAnswer == null ? unmet : otherAnswer.get();
  }

  /**
   * Returns the answer among these positions, or null if none may be played.
   *
   * @param last the exchange that was played last; null at the start
   * @param forecast the tapes that have most of the input which is already waiting
   */
  @Nullable Choice choose(List<Position> arrivals, @Nullable Choice last, Forecast forecast) {
    otherAnswer = null;
    preconditions.beginChoice(last != null);
    while (true) {
      Forecast favoured = forecast;
      Choice choice = among(arrivals, last, favoured);
      if (choice == null && !favoured.isOpen()) {
        favoured = Forecast.OPEN;
        choice = among(arrivals, last, favoured);
      }
      if (choice == null) {
        return null;
      }
      choice = fullest(choice, favoured);
      refuseAmbiguity(choice, arrivals, favoured);
      // A parallel call may have taken the tape meanwhile, and then the choice is made again.
      if (choice.entry().next() != null || claims.claim(choice.position().group())) {
        return choice;
      }
    }
  }

  private @Nullable Choice among(
      List<Position> arrivals, @Nullable Choice last, Forecast favoured) {
    Choice staying = last == null ? null : stay(arrivals, last);
    if (staying != null && favoured.admits(staying.entry())) {
      return staying;
    }
    for (Preference preference : Preference.values()) {
      for (Position arrival : arrivals) {
        for (TapeEntry entry : arrival.node().entries()) {
          boolean fits =
              favoured.admits(entry)
                  && (!preference.sameSize || !preconditions.hasOtherSize(entry))
                  && isAllowed(arrival, entry)
                  && (!preference.sameBytes
                      || last == null
                      || anyOrder
                      || transcript(arrival, entry).agreesWith(history.transcript()));
          Choice choice = fits ? moveTo(arrival, entry, last) : null;
          if (choice != null) {
            return choice;
          }
        }
      }
    }
    return null;
  }

  private @Nullable Choice stay(List<Position> arrivals, Choice last) {
    TapeEntry next = last.entry().next();
    for (Position arrival : arrivals) {
      if (next != null
          && arrival.parent() == last.position()
          && arrival.node() == next.node()
          && isAllowed(arrival, next)) {
        if (history.isAheadOfTape()) {
          return moveTo(arrival, next, last);
        }
        return preconditions.promptAgrees(arrival, next, !anyOrder)
            ? new Choice(arrival, next, null)
            : null;
      }
    }
    return null;
  }

  private @Nullable Choice moveTo(Position position, TapeEntry entry, @Nullable Choice last) {
    if (last == null || anyOrder) {
      return preconditions.promptAgrees(position, entry, false)
          ? new Choice(position, entry, null)
          : null;
    }
    Alignment alignment = align(position, entry);
    if (alignment == null || alignment.hasOutputIn(history.exchangesWithNoMoreOutput(position))) {
      otherAnswer =
          () ->
              misses.otherAnswer(
                  last.entry(), history.exchanges(), entry, history.render(entry.tape(), position));
      return null;
    }
    return preconditions.promptAgrees(position, entry, !alignment.otherBanner())
        ? new Choice(position, entry, alignment)
        : null;
  }

  /**
   * Returns where the output so far ends in a tape, or null if that tape has answered otherwise.
   */
  private @Nullable Alignment align(Position position, TapeEntry entry) {
    var tape = new ArrayList<>(history.render(entry.tape(), position));
    tape.addAll(history.continuation(entry, position));
    Alignment alignment = call.aligner().alignAfterBanners(history.exchanges(), tape);
    return alignment != null && (alignment.coversShown() || entry.tape().last().cut())
        ? alignment
        : null;
  }

  /** Returns the tapes at a position whose output agrees with the output already delivered. */
  List<Choice> alike(Position position) {
    var alike = new ArrayList<Choice>();
    for (TapeEntry entry : position.node().entries()) {
      Alignment alignment = isAllowed(position, entry) ? align(position, entry) : null;
      if (alignment != null) {
        alike.add(new Choice(position, entry, alignment));
      }
    }
    return alike;
  }

  private boolean isAllowed(Position position, TapeEntry entry) {
    return claims.isFree(position.group()) && preconditions.sizeAndStateAgree(position, entry);
  }

  private Transcript transcript(Position position, TapeEntry entry) {
    return Transcript.of(history.render(entry.tape(), position));
  }

  /** A tape that has only a part of this answer gives way to one that begins alike and has more. */
  private Choice fullest(Choice choice, Forecast favoured) {
    Position position = choice.position();
    TapeEntry fullest = position.node().richest();
    if (anyOrder
        || !fullest.tellsMoreThan(choice.entry())
        || !favoured.admits(fullest)
        || beganDifferently.contains(fullest.stored().id())
        || preconditions.hasOtherSize(fullest) != preconditions.hasOtherSize(choice.entry())
        || !isAllowed(position, fullest)) {
      return choice;
    }
    if (!transcript(position, fullest).startsWith(transcript(position, choice.entry()))) {
      beganDifferently.add(fullest.stored().id());
      return choice;
    }
    if (fullest.index() == 0) {
      return new Choice(position, fullest, null);
    }
    Alignment alignment = align(position, fullest);
    return alignment == null ? choice : new Choice(position, fullest, alignment);
  }

  /**
   * Refuses to pick between tapes that disagree for a reason which they do not show: a masked
   * credential in the conversation, one that the program inherited, or whatever their tags stand
   * for. A scope's calls are told apart by their order.
   */
  private void refuseAmbiguity(Choice choice, List<Position> arrivals, Forecast favoured) {
    TapeEntry chosen = choice.entry();
    if (chosen.tape().meta().call() > 0) {
      return;
    }
    for (Position arrival : arrivals) {
      boolean tookSecret = !choice.position().bindings().isEmpty() && !arrival.bindings().isEmpty();
      boolean otherTag = TapeIdentity.haveRivalTags(chosen.tape().meta(), arrival.group().meta());
      if (!tookSecret && !otherTag && !arrival.node().someTapeExits()) {
        continue;
      }
      for (TapeEntry other : arrival.node().entries()) {
        boolean suspect =
            tookSecret
                // Before any input, two tapes that go on may differ only in their banners.
                || (otherTag
                    && favoured.admits(other)
                    && (chosen.index() > 0 || chosen.next() == null))
                || (arrival == choice.position()
                    && Math.max(chosen.tape().formatVersion(), other.tape().formatVersion()) > 1
                    && chosen.endsOtherwiseThan(other)
                    && favoured.admits(other));
        if (suspect
            && other != chosen
            && preconditions.hasOtherSize(other) == preconditions.hasOtherSize(chosen)
            && isAllowed(arrival, other)
            && (anyOrder || align(arrival, other) != null)
            && (chosen.endsOtherwiseThan(other) || answerDifferently(choice, arrival, other))) {
          throw misses.ambiguous(chosen, other);
        }
      }
    }
  }

  private boolean answerDifferently(Choice choice, Position position, TapeEntry other) {
    List<Exchange> one = answers(choice.position(), choice.entry());
    List<Exchange> two = answers(position, other);
    if (choice.entry().exchange().exit() != null && other.exchange().exit() != null) {
      return !call.aligner().same(one, two);
    }
    return call.aligner().align(one, two) == null;
  }

  /**
   * Returns the output that a secret may have caused: the start-up output only while it is chosen.
   */
  private List<Exchange> answers(Position position, TapeEntry entry) {
    if (anyOrder || entry.index() == 0) {
      return List.of(history.render(entry.tape(), entry.index(), position));
    }
    List<Exchange> exchanges = history.render(entry.tape(), position);
    return Annotations.has(exchanges.get(1), Annotations.TYPED_AHEAD)
        ? exchanges
        : exchanges.subList(1, exchanges.size());
  }
}
