package dev.ccontrol.replay.internal.playback;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.Settling;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.files.FileReplay;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.Candidate;
import dev.ccontrol.replay.internal.playback.input.Forecast;
import dev.ccontrol.replay.internal.playback.input.InputCursor;
import dev.ccontrol.replay.internal.playback.input.Position;
import dev.ccontrol.replay.internal.playback.miss.InputMisses;
import dev.ccontrol.replay.internal.storage.index.InputNode;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.internal.transport.StreamControl;
import dev.ccontrol.replay.internal.transport.WaitListener;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.TransportListener;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers one call from its tapes. A method that finds no answer throws a {@link
 * TapeMissException}, after which only {@link #handover} and {@link #finish} may be called. Not
 * thread-safe.
 */
public final class Playback {

  private final Call call;
  private final boolean terminal;
  private final TapeClaims claims;
  private final FileReplay files;
  private final RootPositions rootPositions;
  private final InputCursor cursor;
  private final PlayedHistory history;
  private final OutputEmitter emitter;
  private final KeyEcho keyEcho;
  private final InputMisses misses;
  private final Preconditions preconditions;
  private final TapeChooser chooser;
  private final ExchangePlayer player;
  private final WaitingInput waiting;
  private final WaitResolver waits;
  private final EofAndSignalOrder eofOrder;
  private final UsedTapes used;
  private final IncidentalReports incidental;

  /** The rest of the write that is being matched. */
  private Bytes unsent = Bytes.EMPTY;

  private @Nullable Input unansweredControl;

  /**
   * Chooses the start-up output; {@link #start} plays it.
   *
   * @param person whether the caller is someone at a real terminal
   * @param stream tells this call's randomness from that of others with the same seed
   */
  public Playback(
      Call call,
      List<Candidate> candidates,
      TapeClaims claims,
      FileReplay files,
      TransportListener listener,
      boolean person,
      long stream) {
    this.call = call;
    this.terminal = call.launch().onTerminal();
    this.claims = claims;
    this.files = files;
    this.cursor = new InputCursor(call, terminal);
    this.history = new PlayedHistory(call, person);
    this.emitter = new OutputEmitter(call, listener, stream);
    this.keyEcho = new KeyEcho(call, history, emitter);
    this.misses = new InputMisses(call, terminal);
    this.waiting = new WaitingInput(call, candidates, cursor);
    this.preconditions = new Preconditions(call, history, misses, files);
    this.chooser = new TapeChooser(call, history, claims, preconditions, misses);
    this.rootPositions = new RootPositions(call, candidates);
    List<Position> roots = rootPositions.atStart();
    Choice start = chooser.choose(roots, null, Forecast.OPEN);
    if (start == null) {
      TapeMissException refusal = chooser.refusal();
      throw refusal != null
          ? refusal
          : new TapeMissException(
              TapeMissException.Kind.LAUNCH,
              null,
              "one call too many: parallel calls have replayed every recording of this launch.");
    }
    this.player = new ExchangePlayer(call, history, emitter, keyEcho, files, start);
    this.waits = new WaitResolver(call, player, history, chooser, misses);
    this.eofOrder = new EofAndSignalOrder(player, this::take, this::passOverNext);
    this.used = new UsedTapes(call, player);
    this.incidental = new IncidentalReports(player, cursor, person);
    roots.forEach(cursor::proceedFrom);
  }

  public void start() {
    if (preconditions.hasOtherSize(player.current())) {
      call.warn(
          "size",
          "recorded on a terminal of "
              + player.current().tape().meta().pty()
              + "; this one has "
              + call.launch().terminal());
    }
    player.start();
  }

  /**
   * Takes input, and plays whatever it completes.
   *
   * @param missAtTapeEnd true to miss on the first byte past the tape's end; false to wait for a
   *     whole line
   */
  public InputMode write(Bytes data, BooleanSupplier missAtTapeEnd) {
    int playedBefore = history.size();
    waiting.written(data);
    files.sent(data);
    if (!terminal) {
      match(data, Bytes.EMPTY);
    }
    for (Bytes rest = data; terminal && !rest.isEmpty() && !emitter.ended(); ) {
      rest = incidental.feedFirstPart(rest, this::match);
    }
    if (!emitter.ended() && hasPending()) {
      leaveUnfinished(data, missAtTapeEnd);
    }
    return terminal ? history.inputModeSince(playedBefore) : InputMode.SILENT;
  }

  /** Matches a part of a write; {@code rest} is the remainder of that write. */
  private void match(Bytes data, Bytes rest) {
    readTapesFor(data, rest);
    for (int i = 0; i < data.length() && !emitter.ended(); ) {
      passOverResizes();
      i += cursor.takeRun(data, i);
      if (i < data.length()) {
        List<Position> arrivals = cursor.take(data.get(i++));
        unsent = Bytes.EMPTY;
        if (!arrivals.isEmpty() || cursor.stuck()) {
          unsent = data.slice(i, data.length()).concat(rest);
          arriveOrMiss(arrivals);
          unsent = Bytes.EMPTY;
        }
      }
    }
  }

  /**
   * Moves a call that stands among samples to the tapes that may have its first input, or to all.
   */
  private void readTapesFor(Bytes firstInput, Bytes rest) {
    if (rootPositions.areProvisional()) {
      cursor.clear();
      for (Position root : rootPositions.forInput(firstInput.concat(rest))) {
        cursor.proceedFrom(root);
        player.moveToSameExchangeAt(root);
      }
    }
  }

  /** Tells of input that has arrived and is going to be written, so that it can choose the tape. */
  public void announce(Bytes input) {
    waiting.announce(input);
  }

  /** See {@link StreamControl#hasRivalTapes}. */
  public boolean hasRivalTapes() {
    return waiting.hasRivalTapes();
  }

  private void arriveOrMiss(List<Position> arrivals) {
    if (!arrivals.isEmpty()) {
      waiting.lookAhead(arrivals, unsent);
      if (waiting.forecast().passesBy(arrivals)) {
        arrivals.forEach(cursor::proceedFrom);
        return;
      }
      if (arrive(arrivals)) {
        return;
      }
    }
    if (cursor.stuck()
        && !(terminal && cursor.pending(player.at()).equals(Keystrokes.CTRL_D) && endWithInput())) {
      if (terminal || !call.rules().ignoreStdin()) {
        throw unanswered(arrivals.isEmpty() ? null : chooser.refusal());
      }
      cursor.proceedFrom(player.at());
    }
  }

  private void leaveUnfinished(Bytes written, BooleanSupplier missAtTapeEnd) {
    if (!terminal && !written.isEmpty() && written.get(written.length() - 1) == '\n') {
      settle();
    }

    if (hasPending()
        && player.at().node().isLeaf()
        && !cursor.midInput()
        && missAtTapeEnd.getAsBoolean()) {
      throw unanswered(null);
    }
    if (terminal && hasPending()) {
      keyEcho.echo(
          cursor.pending(player.at()), player.last(), cursor.livePositionNearest(player.at()));
    }
  }

  /** Takes the end of a pipe's input, a resize or a signal. */
  public void control(Input input) {
    readTapesFor(Bytes.EMPTY, Bytes.EMPTY);
    settle();
    if (terminal || hasPending()) {
      take(input);
    } else {
      eofOrder.take(input);
    }
  }

  private void take(Input input) {
    if (!(input instanceof Input.Resize)) {
      passOverResizes();
    }
    List<Position> arrivals = cursor.find(input);
    while (arrivals.isEmpty()
        && !emitter.ended()
        && call.rules().ignoreStdin()
        && input instanceof Input.Eof
        && passOverNext()) {
      arrivals = cursor.find(input);
    }
    if (emitter.ended()) {
      return;
    }
    if (!arrivals.isEmpty()) {
      cursor.clear();
      if (arrive(arrivals)) {
        return;
      }
    } else if (input instanceof Input.Eof && !hasPending() && endWithInput()) {
      return;
    } else if (input instanceof Input.Resize resize && !preconditions.screenRead()) {
      call.warn(
          "size",
          "the resize to "
              + resize.size()
              + " is not on the tape; the output stays as it was recorded");
      return;
    }
    unansweredControl = input;
    throw unanswered(arrivals.isEmpty() ? null : chooser.refusal());
  }

  public boolean answers(Input control) {
    return !cursor.find(control).isEmpty()
        || (!terminal && !hasPending() && eofOrder.tapeHasEofBefore(control));
  }

  /** Returns whether the recorded program was sent this key at any point. */
  public boolean tapeHasKey(int key) {
    return TapeIdentity.of(player.current().tape()).hasKey(key);
  }

  /**
   * Plays past resizes that the recording had and this call has not, unless it reads the screen.
   */
  private void passOverResizes() {
    TapeEntry next = player.current().next();
    while (next != null
        && next.exchange().input() instanceof Input.Resize
        && !preconditions.screenRead()
        && !hasPending()
        && player.at().node().children().stream()
            .allMatch(child -> child.input() instanceof Input.Resize)) {
      call.warn("size", "the terminal was resized here during the recording, and was not now");
      next = passOverNext() ? player.current().next() : null;
    }
  }

  private boolean passOverNext() {
    TapeEntry next = player.current().next();
    if (next == null) {
      return false;
    }
    cursor.clear();
    return arrive(List.of(cursor.passOver(player.at(), next.node())));
  }

  /** A tape with no recorded ending exits with 0 when the input ends. */
  private boolean endWithInput() {
    Exchange last = player.current().tape().last();
    if (last.exit() != null || last.cut()) {
      return false;
    }
    if (!emitter.ended()) {
      emitter.exit(0, ExitStatus.exited(0));
    }
    return true;
  }

  private boolean arrive(List<Position> arrivals) {
    call.context().moveTo(history.size(), history.lastLine(), null);
    Choice choice = chooser.choose(arrivals, player.last(), waiting.forecast());
    if (choice == null) {
      return false;
    }
    player.play(choice, cursor.pending(player.at()));
    waits.reset();
    for (Position arrival : arrivals) {
      cursor.proceedFrom(arrival);
    }
    if (choice.entry().next() == null && choice.entry().exchange().input() instanceof Input.Eof) {
      endWithInput();
    }
    return true;
  }

  private void settle() {
    List<Position> arrivals = hasPending() && !emitter.ended() ? cursor.settle() : List.of();
    if (!arrivals.isEmpty() && !arrive(arrivals)) {
      throw unanswered(chooser.refusal());
    }
  }

  private boolean hasPending() {
    return cursor.sent() > player.at().offset();
  }

  /**
   * Returns whether more may come within the time.
   *
   * @param mayBeTyping whether an unfinished input is no miss, as the wait does not need an answer
   */
  public boolean awaiting(Duration timeout, boolean mayBeTyping) {
    settle();
    if (emitter.delivery().busy() || emitter.ended()) {
      return true;
    }
    if (!timeout.isZero() && eofOrder.releaseEof()) {
      return true;
    }
    if (hasPending()
        && !(mayBeTyping && cursor.midInput())
        && (terminal || !call.rules().ignoreStdin())) {
      throw unanswered(null);
    }
    return waits.bringsMore(timeout, mayBeTyping, hasPending());
  }

  /**
   * Takes note that a caller who only reads streams has neither sent nor had anything for so long.
   *
   * @return whether the replay waits for input that it has had only part of, or none
   */
  public boolean idle(Duration quiet, boolean inputEnded) {
    if (emitter.delivery().busy() || emitter.ended()) {
      return false;
    }
    eofOrder.idle(quiet);
    if (hasPending() && (inputEnded || cursor.needsSettling())) {
      return !awaiting(Duration.ZERO, false);
    }
    return waits.needsInput(quiet, inputEnded);
  }

  public boolean isCut() {
    return !emitter.delivery().busy() && player.current().exchange().cut();
  }

  public void screenInUse() {
    preconditions.requireSize(player.current());
  }

  /** See {@link WaitListener#settling}. Half of an input has no exchange yet. */
  public Settling settling() {
    return hasPending() ? Settling.UNKNOWN : Annotations.settling(player.current().exchange());
  }

  /** See {@link WaitListener#readiness}. */
  public Optional<Boolean> readiness() {
    return hasPending() ? Optional.empty() : Annotations.readiness(player.current().exchange());
  }

  /** See {@link StreamControl#inputWanted}. */
  public long inputWanted() {
    InputNode node = player.at().node();
    if (emitter.ended()) {
      return 0;
    }
    if (terminal || node.readsToEof()) {
      return Long.MAX_VALUE;
    }
    if (rootPositions.areProvisional()) {
      readTapesFor(Bytes.EMPTY, Bytes.EMPTY); // Any tape may be the one that reads least.
      return inputWanted();
    }
    Exchange last = player.current().tape().last();
    boolean endsWithInput = last.exit() == null && !last.cut();
    boolean reads =
        hasPending()
            || endsWithInput
            || node.hasLines()
            || node.children().stream().anyMatch(child -> !(child.input() instanceof Input.Kill));
    return endsWithInput || cursor.stuck()
        ? (reads ? Long.MAX_VALUE : 0)
        : reads ? cursor.bytesWanted() : 0;
  }

  private TapeMissException unanswered(@Nullable TapeMissException refusal) {
    if (player.at().parent() == null) {
      // The nearest first input may be on a tape that has not been read.
      rootPositions.forInput(Bytes.EMPTY).forEach(player::moveToSameExchangeAt);
    }
    Bytes pending = cursor.pending(player.at()).concat(unsent);
    call.context()
        .moveTo(
            history.size(),
            history.lastLine(),
            pending.isEmpty() ? unansweredControl : new Input.Raw(pending, Echo.NONE));
    player.at().bindings().values().values().forEach(call::learnSecret);
    return refusal != null
        ? refusal
        : misses.unanswered(
            player.at(),
            player.current(),
            history.size(),
            history.lastLine().get(),
            pending,
            unansweredControl);
  }

  /** Delivers any delayed output, and returns what the real program needs to carry on. */
  public Handover handover() {
    emitter.delivery().flush();
    player.at().bindings().values().values().forEach(call::learnSecret);
    TapeEntry current = player.current();
    return new Handover(
        List.copyOf(history.exchanges()),
        keyEcho.withoutShownCorrections(cursor.pending(player.at())).concat(unsent),
        unansweredControl,
        keyEcho.shown(),
        history.isAheadOfTape() ? List.of() : history.continuation(current, player.at()),
        waits.inVain(),
        history.isAheadOfTape() || isMidAnswer(current),
        current.next() == null && !history.isAheadOfTape() ? current.stored() : null);
  }

  /** Returns whether the tape stops short of the whole answer to its latest input. */
  private static boolean isMidAnswer(TapeEntry entry) {
    Exchange exchange = entry.exchange();
    return entry.interrupted()
        || (exchange.cut()
            && exchange.input() instanceof Input.Line
            && exchange.output().isEmpty());
  }

  /**
   * Stops playing, and returns the miss to report if the call was required to play everything and
   * did not.
   */
  public @Nullable TapeMissException finish() {
    emitter.delivery().stop();
    claims.claim(player.at().group());
    TapeEntry next =
        call.rules().requireComplete() && !emitter.faulted() ? used.closest().next() : null;
    return next == null || player.current().exchange().exit() != null
        ? null
        : misses.incomplete(next);
  }

  /** Returns the ids of the tapes that the call has needed. */
  public Set<String> tapesUsed() {
    return used.ids();
  }
}
