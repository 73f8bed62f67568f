package dev.ccontrol.replay.internal.scope;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.Settling;
import dev.ccontrol.replay.internal.files.CallFiles;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.Candidate;
import dev.ccontrol.replay.internal.launch.match.LaunchMatcher;
import dev.ccontrol.replay.internal.playback.Handover;
import dev.ccontrol.replay.internal.playback.Playback;
import dev.ccontrol.replay.internal.playback.TapeClaims;
import dev.ccontrol.replay.internal.playback.miss.LaunchMisses;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.internal.record.LiveRun;
import dev.ccontrol.replay.internal.record.RecordingTransport;
import dev.ccontrol.replay.internal.runtime.settings.Modes;
import dev.ccontrol.replay.internal.storage.index.ProgramTapes;
import dev.ccontrol.replay.internal.terminal.ReplySplitter;
import dev.ccontrol.replay.internal.transport.ForwardingListener;
import dev.ccontrol.replay.internal.transport.StreamControl;
import dev.ccontrol.replay.internal.transport.TransportWrapper;
import dev.ccontrol.replay.internal.transport.WaitListener;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Replays a call from tapes, or runs and records the real program. It replays while it can. At a
 * miss the {@link MissPolicy} decides whether the real program takes over, and what ran live is
 * saved on closing.
 */
public final class RecordReplayTransport implements TransportWrapper, WaitListener, StreamControl {
  /** Clears a screen that was drawn for another size (ECMA-48 8.3.105, RIS). */
  private static final Bytes RESET_TERMINAL = Bytes.utf8("\u001bc");

  /** The states, in the order in which a call can go through them. */
  private sealed interface State {}

  /** Nothing has been chosen yet. */
  private record Opening() implements State {}

  private record Replaying(Playback playback) implements State {}

  /** The real program is being started, and sent the input that has been replayed. */
  private record CatchingUp(LiveRun run) implements State {}

  /** The real program runs. {@code saving} is null if its recording is not to be kept. */
  private record Live(LiveRun run, @Nullable PendingSave saving) implements State {}

  /** The replay missed, and the real program could not take over. */
  private record Failed(Playback playback, ReplayException failure) implements State {}

  private final Call call;
  private final TapeAccess access;
  private final CallFiles files;
  private final CallSequence.@Nullable Slot slot;
  private final TransportFactory factory;
  private final TransportListener listener;
  private final MissPolicy policy;
  private final BooleanSupplier mayGoLive;
  private final @Nullable ReplySplitter replies;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Held while the replay works and while the real program takes over; not once it runs. */
  private final Object lock = new Object();

  private volatile State state = new Opening();
  private volatile boolean screenRead;
  private volatile boolean leavesUnread;

  private RecordReplayTransport(
      Call call,
      Modes modes,
      ProgramTapes tapes,
      TapeAccess access,
      CallFiles files,
      TransportFactory factory,
      TransportListener caller,
      boolean person) {
    this.files = files;
    this.call = call;
    this.access = access;
    this.slot = access.beginCall(call);
    this.factory = factory;
    this.policy = new MissPolicy(call, modes, tapes, slot, access);
    this.mayGoLive = policy::mayGoLive;
    // A person's changes of window are no part of the conversation, and stay off the tape.
    this.replies =
        call.launch().onTerminal() ? new ReplySplitter(() -> !person || isReplaying()) : null;
    this.listener = new OutputWatcher(caller);
  }

  /**
   * Plays the start-up output, or starts the real program through the factory.
   *
   * @param person whether the caller is someone at a real terminal
   */
  public static RecordReplayTransport open(
      Call call,
      Modes modes,
      TapeAccess access,
      CallFiles files,
      TransportFactory factory,
      TransportListener caller,
      boolean person) {
    ProgramTapes tapes = access.tapesOf(call.launch().programName());
    var transport =
        new RecordReplayTransport(call, modes, tapes, access, files, factory, caller, person);
    synchronized (transport.lock) {
      RecordMode mode = transport.policy.recordMode();
      if (modes.preset() == Preset.RECORD || mode == RecordMode.OVERWRITE) {
        transport.goLive(Handover.FRESH, mode, FinishedRecording.Reason.ALWAYS);
      } else {
        transport.startReplay(tapes, person);
      }
    }
    return transport;
  }

  /**
   * Tells the reply splitter of terminal queries in the output, and the scope of the call's end.
   */
  private final class OutputWatcher extends ForwardingListener {

    OutputWatcher(TransportListener caller) {
      super(caller);
    }

    @Override
    public void output(Channel channel, Bytes data) {
      if (replies != null) {
        replies.sawOutput(data);
      }
      super.output(channel, data);
    }

    @Override
    public void exited(ExitStatus status) {
      if (slot != null) {
        slot.end();
      }
      super.exited(status);
    }
  }

  private void startReplay(ProgramTapes tapes, boolean person) {
    try {
      var matcher = new LaunchMatcher(call, tapes);
      if (matcher.candidates().isEmpty()) {
        ProgramTapes shown = access.tapesForMiss(call.launch().programName());
        throw LaunchMisses.noTape(
            call,
            shown == tapes ? matcher : new LaunchMatcher(call, shown),
            shown,
            access.location());
      }
      List<Candidate> candidates =
          files.matching(slot == null ? matcher.candidates() : slot.select(matcher.candidates()));
      MissingProgram.replay(call, candidates.get(0).group(), access, slot);
      var playback =
          new Playback(
              call,
              candidates,
              slot == null ? TapeClaims.ALL : slot,
              files.replay(),
              listener,
              person,
              access.randomStream(call));
      state = new Replaying(playback);
      playback.start();
    } catch (TapeMissException miss) {
      goLive(Handover.FRESH, decide(miss, 0), FinishedRecording.Reason.MISS);
    }
  }

  /** Returns the record mode under which the real program runs after a miss, or throws the miss. */
  private RecordMode decide(TapeMissException miss, int resent) {
    try {
      RecordMode mode = policy.decide(miss, resent);
      // Every call of a scope's first recording misses, and the summary lists them all.
      if (slot == null
          || state instanceof Replaying
          || mode == RecordMode.DISABLED
          || slot.displacesTapes()) {
        String inputs = resent + (resent == 1 ? " earlier input" : " earlier inputs");
        call.info(
            "miss",
            miss.headline()
                + "; going live"
                + (resent > 0 ? " and sending " + inputs + " again" : ""));
      }
      call.debug("miss", miss::detail);
      return mode;
    } catch (ReplayException refusal) {
      call.debug("miss", miss::headline);
      access.failed(refusal);
      throw refusal;
    }
  }

  private void takeOver(Playback playback, TapeMissException miss) {
    Handover handover = playback.handover();
    RecordMode mode = decide(miss, handover.played().size() - 1);
    if (miss.kind() == TapeMissException.Kind.LAUNCH) {
      listener.output(Channel.STDOUT, RESET_TERMINAL);
      handover = Handover.FRESH;
    } else {
      access.used(playback.tapesUsed());
    }
    goLive(handover, mode, FinishedRecording.Reason.MISS);
  }

  private void goLive(Handover handover, RecordMode mode, FinishedRecording.Reason defaultReason) {
    files.replay().undo();
    var run =
        new LiveRun(call, handover, listener, mode == RecordMode.DISABLED ? null : files.watch());
    if (mode != RecordMode.DISABLED) {
      run.prepareToSave(access.unsavedBytes());
    }
    FinishedRecording.Reason reason =
        mode == RecordMode.OVERWRITE ? FinishedRecording.Reason.OVERWRITE : defaultReason;
    state = new CatchingUp(run);
    if (slot != null) {
      slot.goLive();
    }
    try {
      run.start(factory);
    } catch (RuntimeException e) {
      run.abort();
      if (e instanceof LaunchException failure) {
        boolean recorded =
            mode != RecordMode.DISABLED
                && handover.played().isEmpty()
                && MissingProgram.record(failure, run.finish(reason, false), access, slot);
        if (slot != null && !recorded) {
          slot.couldNotStart();
        }
      }
      if (e instanceof ReplayException known && !handover.played().isEmpty()) {
        access.failed(known);
      }
      throw e;
    }

    state =
        new Live(
            run,
            mode == RecordMode.DISABLED ? null : new PendingSave(call, run, reason, access, slot));
    if (leavesUnread) {
      run.transport().leaveUnreadInput();
    }
  }

  /**
   * Sends an operation to the playback or, once the call is live, to the real program.
   *
   * @param otherwise the result if the transport is closed, or the real program takes over now. It
   *     is then given the input that the replay could not answer.
   */
  private <T> T perform(
      Function<Playback, T> replayed, Function<RecordingTransport, T> real, T otherwise) {
    if (!(state instanceof Live)) {
      synchronized (lock) {
        if (state instanceof Failed failed) {
          throw failed.failure();
        }
        if (!(state instanceof Live)) {
          return state instanceof Replaying replaying && !closed.get()
              ? replay(replaying.playback(), replayed, otherwise)
              : otherwise;
        }
      }
    }
    return real.apply(((Live) state).run().transport());
  }

  private void perform(Consumer<Playback> replayed, Consumer<RecordingTransport> real) {
    perform(
        playback -> {
          replayed.accept(playback);
          return true;
        },
        program -> {
          real.accept(program);
          return true;
        },
        true);
  }

  private <T> T replay(Playback playback, Function<Playback, T> action, T afterTakeover) {
    try {
      try {
        return action.apply(playback);
      } catch (TapeMissException miss) {
        takeOver(playback, miss);
        return afterTakeover;
      }
    } catch (ReplayException e) {
      state = new Failed(playback, e);
      listener.failed(e);
      throw e;
    }
  }

  @Override
  public @Nullable RecordingTransport inner() {
    return state instanceof Live live ? live.run().transport() : null;
  }

  @Override
  public InputMode write(Bytes data) {
    if (replies == null) {
      return writeKeys(data);
    }
    var mode = new AtomicReference<>(InputMode.KEYS);
    replies.split(data, keys -> mode.set(writeKeys(keys)), this::reply);
    return requireNonNull(mode.get());
  }

  private InputMode writeKeys(Bytes keys) {
    return perform(
        playback -> playback.write(keys, mayGoLive),
        real -> real.write(keys),
        replies == null ? InputMode.SILENT : InputMode.KEYS);
  }

  @Override
  public void sendEof() {
    if (call.launch().onTerminal()) {
      perform(playback -> playback.write(Keystrokes.CTRL_D, mayGoLive), Transport::sendEof);
    } else {
      perform(playback -> playback.control(new Input.Eof()), Transport::sendEof);
    }
  }

  @Override
  public void resize(TerminalSize size) {
    if (call.launch().onTerminal()) {
      perform(playback -> playback.control(new Input.Resize(size)), real -> real.resize(size));
    }
  }

  @Override
  public void signal(Signal signal) {
    perform(playback -> playback.control(new Input.Kill(signal)), real -> real.signal(signal));
  }

  /** A tape needs no answer to its queries. A program that is catching up may be asking already. */
  @Override
  public void reply(Bytes answer) {
    State now = state;
    if (now instanceof CatchingUp catchingUp) {
      catchingUp.run().transport().reply(answer);
    } else if (now instanceof Live live) {
      live.run().transport().reply(answer);
    }
  }

  @Override
  public OptionalLong pid() {
    Transport real = inner();
    return real == null ? OptionalLong.empty() : real.pid();
  }

  /** A real program that takes over during this call is told of the wait too, to record it. */
  @Override
  public boolean awaiting(Duration timeout) {
    boolean tapeHasMore =
        perform(playback -> playback.awaiting(timeout, false), real -> false, false);
    RecordingTransport real = inner();
    return tapeHasMore || (real != null && real.awaiting(timeout));
  }

  @Override
  public boolean pausing(Duration timeout) {
    return perform(
        playback -> playback.awaiting(timeout, true), real -> real.pausing(timeout), !closed.get());
  }

  @Override
  public void screenInUse() {
    screenRead = true;
    perform(Playback::screenInUse, real -> {});
  }

  @Override
  public void looked(boolean settled) {
    perform(playback -> {}, real -> real.looked(settled));
  }

  @Override
  public Settling settling() {
    return perform(Playback::settling, real -> Settling.UNKNOWN, Settling.UNKNOWN);
  }

  @Override
  public void foundReady(boolean ready) {
    perform(playback -> {}, real -> real.foundReady(ready));
  }

  @Override
  public Optional<Boolean> readiness() {
    return perform(Playback::readiness, real -> Optional.empty(), Optional.empty());
  }

  @Override
  public boolean isReplaying() {
    return !(state instanceof Live);
  }

  @Override
  public long inputWanted() {
    return perform(Playback::inputWanted, real -> Long.MAX_VALUE, 0L);
  }

  @Override
  public void announce(Bytes input) {
    perform(playback -> playback.announce(input), real -> {});
  }

  @Override
  public boolean hasRivalTapes() {
    return perform(Playback::hasRivalTapes, real -> false, false);
  }

  @Override
  public boolean takes(Signal signal) {
    return perform(playback -> playback.answers(new Input.Kill(signal)), real -> true, false);
  }

  @Override
  public boolean idle(Duration quiet, boolean inputEnded) {
    return perform(playback -> playback.idle(quiet, inputEnded), real -> false, false);
  }

  @Override
  public boolean isCut() {
    return perform(Playback::isCut, real -> false, false);
  }

  @Override
  public void leaveUnreadInput() {
    leavesUnread = true;
    Optional.ofNullable(inner()).ifPresent(RecordingTransport::leaveUnreadInput);
  }

  @Override
  public boolean suspendsOn(int key) {
    return perform(
        playback -> !playback.tapeHasKey(key),
        real ->
            TransportWrapper.processOf(real).filter(process -> process.suspendsOn(key)).isPresent(),
        false);
  }

  @Override
  public void closeStdout() {
    var closing = new Input.Kill(Signal.PIPE);
    perform(
        playback -> {
          if (playback.answers(closing)) {
            playback.control(closing);
          }
        },
        RecordingTransport::closeStdout);
  }

  @Override
  public void abandon() {
    Optional.ofNullable(inner()).ifPresent(RecordingTransport::abandon);
  }

  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    if (state instanceof CatchingUp catchingUp) {
      catchingUp.run().abort(); // Another thread holds the lock until the catch-up ends.
    }
    synchronized (lock) {
      if (slot != null) {
        slot.end();
      }
      if (state instanceof Live live) {
        live.run().transport().close();
        if (live.saving() != null) {
          live.saving().save(screenRead);
        }
      } else if (state instanceof Replaying replaying) {
        TapeMissException incomplete = finish(replaying.playback());
        if (incomplete != null) {
          access.failed(incomplete);
          throw incomplete;
        }
      } else if (state instanceof Failed failed) {
        var unused = finish(failed.playback());
      }
    }
  }

  private @Nullable TapeMissException finish(Playback playback) {
    TapeMissException incomplete = playback.finish();
    access.used(playback.tapesUsed());
    return incomplete;
  }
}
