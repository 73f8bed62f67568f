package dev.ccontrol.replay.internal.play;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.call.Call;
import dev.ccontrol.replay.internal.conversation.AlreadyShown;
import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.cursor.Position;
import dev.ccontrol.replay.internal.index.Entry;
import dev.ccontrol.replay.internal.matching.Matchers;
import dev.ccontrol.replay.internal.miss.InputMisses;
import dev.ccontrol.replay.internal.miss.LaunchMisses;
import dev.ccontrol.replay.internal.template.Templates;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Picks the tape that answers, among those that have the inputs so far: the one being played, else
 * one whose output equals what has been played, else any whose prompt agrees.
 */
final class Chooser {
  private final Call call;
  private final History history;
  private final AlreadyShown ahead;
  private final Claims claims;
  private final InputMisses misses;
  private final boolean anyOrder;
  private final Set<String> beganDifferently = new HashSet<>();
  private boolean sizeMatters;
  private @Nullable String stateHash;
  private @Nullable Supplier<TapeMissException> refusal;

  Chooser(Call call, History history, AlreadyShown ahead, Claims claims, InputMisses misses) {
    this.ahead = ahead;
    this.call = call;
    this.history = history;
    this.claims = claims;
    this.misses = misses;
    this.anyOrder = call.rules().order() == MatchOrder.ANY;
  }

  void requireSize() {
    sizeMatters = true;
  }

  /**
   * Returns why the latest choice found nothing, if a tape had the input but not its precondition.
   */
  @Nullable TapeMissException refusal() {
    return refusal == null ? null : refusal.get();
  }

  boolean hasOtherSize(Entry entry) {
    TerminalSize recorded = entry.tape().meta().pty();
    return recorded != null
        && call.launch().onTerminal()
        && !recorded.equals(call.launch().terminal());
  }

  /**
   * Returns the answer among these positions, or null if none may be played.
   *
   * @param following the tape's exchange after the one played last, and {@code from} that one's
   *     position
   */
  @Nullable Choice choose(
      List<Position> arrivals, @Nullable Position from, @Nullable Entry following) {
    refusal = null;
    stateHash = from == null ? null : call.stateHash();
    while (true) {
      Choice choice = following == null ? null : stay(arrivals, from, following);
      choice =
          choice != null
              ? choice
              : move(
                  arrivals,
                  following != null
                      && Annotations.has(following.exchange(), Annotations.TYPED_AHEAD));
      if (choice == null) {
        return null;
      }
      choice = enriched(choice);
      refuseAmbiguity(choice, arrivals);
      if (choice.entry().next() != null || claims.claim(choice.position().group())) {
        return choice;
      }
    }
  }

  private @Nullable Choice stay(List<Position> arrivals, @Nullable Position from, Entry following) {
    for (Position arrival : arrivals) {
      if (arrival.parent() == from
          && arrival.node() == following.node()
          && allowed(arrival, following)
          && !repeats(arrival, following)
          && promptAgrees(arrival, following, !anyOrder)) {
        return new Choice(arrival, following, false);
      }
    }
    return null;
  }

  /** Returns whether the caller has had output that this tape, typed ahead, has only later. */
  private boolean isAheadOfTape() {
    return !ahead.get().isEmpty()
        && call.launch().onTerminal()
        && Annotations.typedAhead(history.exchanges()) > 0;
  }

  private boolean repeats(Position position, Entry entry) {
    return isAheadOfTape()
        && ahead.contradicts(
            Transcript.of(List.of(history.render(entry.tape(), entry.index(), position))).out());
  }

  /**
   * Each pass asks less: our size and the same beginning; the same beginning; our size; anything.
   */
  private @Nullable Choice move(List<Position> arrivals, boolean midAnswer) {
    Transcript played = anyOrder ? Transcript.EMPTY : shown();
    for (int pass = 0; pass < 4; pass++) {
      boolean sameBeginning = pass < 2;
      for (Position arrival : arrivals) {
        for (Entry entry : arrival.node().entries()) {
          if ((pass % 2 == 0 && hasOtherSize(entry)) || !allowed(arrival, entry)) {
            continue;
          }
          Seam seam = sameBeginning || anyOrder ? null : seam(arrival, entry, played, midAnswer);
          if (seam != null && promptAgrees(arrival, entry, true)) {
            return new Choice(arrival, entry, false, seam);
          }
          if (!sameBeginning
              && !anyOrder
              && (midAnswer
                  || isAheadOfTape()
                  || Annotations.has(entry.exchange(), Annotations.TYPED_AHEAD))) {
            // Going on there would repeat a part of an answer, or leave one out.
            refusal = () -> misses.otherBeginning(entry);
          } else if ((!sameBeginning || agrees(arrival, entry, played))
              && promptAgrees(arrival, entry, sameBeginning && !anyOrder)) {
            return new Choice(arrival, entry, !sameBeginning && !anyOrder);
          }
        }
      }
    }
    return null;
  }

  private @Nullable Seam seam(
      Position position, Entry entry, Transcript played, boolean midAnswer) {
    if (!call.launch().onTerminal()
        || !(midAnswer
            || Annotations.typedAhead(history.exchanges())
                    + Annotations.typedAhead(entry.tape().exchanges())
                > 0)) {
      return null;
    }
    var exchanges = new ArrayList<>(history.render(entry.tape(), History.pathTo(position)));
    var templates = new Templates(entry.tape(), call);
    for (Entry later = entry.next(); later != null; later = later.next()) {
      exchanges.add(templates.expandAll(later.exchange(), position.bindings()));
    }
    return Seam.find(played.out(), exchanges, entry.index());
  }

  /** Returns the tapes at a position that have said what was played, if with the echo elsewhere. */
  List<Choice> alike(Position position, boolean midAnswer) {
    Transcript played = shown();
    var alike = new ArrayList<Choice>();
    for (Entry entry : position.node().entries()) {
      Seam seam = allowed(position, entry) ? seam(position, entry, played, midAnswer) : null;
      if (seam != null || (allowed(position, entry) && agrees(position, entry, played))) {
        alike.add(new Choice(position, entry, false, seam));
      }
    }
    return alike;
  }

  /** Returns an entry at an earlier position whose output equals what has been played. */
  @Nullable Entry agreeing(Position position) {
    Transcript played = history.transcript();
    for (Entry entry : position.node().entries()) {
      if (!anyOrder && claims.isFree(position.group()) && agrees(position, entry, played)) {
        return entry;
      }
    }
    return null;
  }

  /**
   * Returns all that the caller has had, which after a change of tapes may be more than was played.
   */
  private Transcript shown() {
    return history.transcript().plus(ahead.get());
  }

  private boolean agrees(Position position, Entry entry, Transcript played) {
    return played.isEmpty() || transcript(position, entry).agreesWith(played);
  }

  private Transcript transcript(Position position, Entry entry) {
    return Transcript.of(history.render(entry.tape(), History.pathTo(position)));
  }

  /**
   * A tape that was cut here, or whose caller typed ahead, gives way to one that goes on with the
   * same output.
   */
  private Choice enriched(Choice choice) {
    Position position = choice.position();
    Entry richest = position.node().richest();
    if (anyOrder
        || !richest.tellsMoreThan(choice.entry())
        || beganDifferently.contains(richest.stored().id())
        || hasOtherSize(richest) != hasOtherSize(choice.entry())
        || !allowed(position, richest)
        || choice.seam() != null
        || (!ahead.get().isEmpty() && !agrees(position, richest, shown()))) {
      return choice;
    }
    if (transcript(position, richest).startsWith(transcript(position, choice.entry()))) {
      return new Choice(position, richest, choice.diverges());
    }
    beganDifferently.add(richest.stored().id());
    return choice;
  }

  private boolean allowed(Position position, Entry entry) {
    if (!claims.isFree(position.group())) {
      return false;
    }
    if (sizeMatters && hasOtherSize(entry)) {
      refusal =
          () ->
              LaunchMisses.otherSize(
                  call,
                  entry,
                  requireNonNull(entry.tape().meta().pty()),
                  requireNonNull(call.launch().terminal()));
      return false;
    }
    String recorded = entry.exchange().pre().stateHash();
    String current = stateHash;
    if (recorded == null
        || current == null
        || new Templates(entry.tape(), call).match(recorded, current, position.bindings())
            != null) {
      return true;
    }
    var reasons = new ArrayList<String>();
    refusal = () -> misses.otherState(entry, "state hash", recorded, current, reasons);
    return Matchers.anyAccepts(
        call,
        call.rules().stateHashMatchers(),
        matcher -> matcher.match(recorded, current, call.context()),
        reasons);
  }

  /** Where the output so far is the tape's own, so is the prompt, even if it has been edited. */
  private boolean promptAgrees(Position position, Entry entry, boolean ownOutput) {
    Precondition pre = entry.exchange().pre();
    String regex = pre.promptRegex();
    String stored = pre.prompt();
    if (entry.index() == 0 || (regex == null && (ownOutput || stored == null))) {
      return true;
    }
    String shown = history.lastLine().get();
    String recorded =
        regex != null
            ? regex
            : new Templates(entry.tape(), call).expand(requireNonNull(stored), position.bindings());
    if (regex != null
        ? Pattern.compile(regex).matcher(shown).find()
        : samePrompt(recorded, shown, entry.foreign())) {
      return true;
    }
    var reasons = new ArrayList<String>();
    refusal =
        () ->
            misses.otherState(
                entry, "prompt", regex != null ? "/" + regex + "/" : recorded, shown, reasons);
    return Matchers.anyAccepts(
        call,
        call.rules().promptMatchers(),
        matcher -> matcher.match(recorded, shown, call.context()),
        reasons);
  }

  /** A foreign tape's prompt is whatever its caller expected, so only the end of the line. */
  private boolean samePrompt(String recorded, String shown, boolean foreign) {
    String line = LastLine.EMPTY.after(Bytes.utf8(recorded)).get();
    return foreign
        ? shown.endsWith(line)
        : call.rules().normalize(line).equals(call.rules().normalize(shown));
  }

  /** Once a wildcard has taken a secret, tapes that disagree may do so because of it. */
  private void refuseAmbiguity(Choice choice, List<Position> arrivals) {
    if (choice.position().bindings().isEmpty() || choice.entry().tape().meta().call() > 0) {
      return;
    }
    for (Position arrival : arrivals) {
      for (Entry other : arrival.node().entries()) {
        if (other != choice.entry()
            && !arrival.bindings().isEmpty()
            && hasOtherSize(other) == hasOtherSize(choice.entry())
            && allowed(arrival, other)
            && disagree(choice, arrival, other)) {
          throw misses.ambiguous(choice.entry(), other);
        }
      }
    }
  }

  private boolean disagree(Choice choice, Position position, Entry other) {
    Exchange one = history.render(choice.entry().tape(), choice.entry().index(), choice.position());
    Exchange two = history.render(other.tape(), other.index(), position);
    if (!one.cut() && !two.cut() && !Objects.equals(one.exit(), two.exit())) {
      return true;
    }
    String a = call.rules().normalize(Transcript.of(List.of(one)).text());
    String b = call.rules().normalize(Transcript.of(List.of(two)).text());
    if (one.exit() != null && two.exit() != null) {
      return !a.equals(b)
          && (anyOrder
              || !transcript(position, other)
                  .equals(transcript(choice.position(), choice.entry())));
    }
    return !a.startsWith(b)
        && !b.startsWith(a)
        && (anyOrder
            || !transcript(position, other)
                .agreesWith(transcript(choice.position(), choice.entry())));
  }
}
