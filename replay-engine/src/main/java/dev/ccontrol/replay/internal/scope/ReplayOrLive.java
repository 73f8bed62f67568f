package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.error.TapeMissException;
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
import dev.ccontrol.replay.internal.transport.ForwardingListener;
import dev.ccontrol.replay.internal.transport.StreamControl;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What answers one call: its tapes while they can, and else the real program. At a miss the {@link
 * MissPolicy} decides whether that takes over, and what ran live is saved on closing. Thread-safe.
 */
final class ReplayOrLive {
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
  private final ProgramTapes tapes;
  private final CallFiles files;
  private final CallSequence.@Nullable Slot slot;
  private final TransportFactory factory;
  private final TransportListener listener;
  private final MissPolicy policy;
  private final boolean alwaysRecords;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Held while the replay works and while the real program takes over; not once it runs. */
  private final Object lock = new Object();

  private volatile State state = new Opening();
  private volatile boolean leavesUnread;

  /** Takes the call's place in its scope, and plays nothing yet. */
  ReplayOrLive(
      Call call,
      Modes modes,
      TapeAccess access,
      CallFiles files,
      TransportFactory factory,
      TransportListener caller) {
    this.call = call;
    this.access = access;
    this.tapes = access.tapesOf(call.launch().programName());
    this.files = files;
    this.slot = access.beginCall(call);
    this.factory = factory;
    this.policy = new MissPolicy(call, modes, tapes, slot, access);
    this.alwaysRecords = modes.preset() == Preset.RECORD;
    this.listener =
        new ForwardingListener(caller) {
          @Override
          public void exited(ExitStatus status) {
            if (slot != null) {
              slot.end();
            }
            super.exited(status);
          }
        };
  }

  /** Plays the start-up output, or starts the real program. */
  void start(boolean person) {
    synchronized (lock) {
      RecordMode mode = policy.recordMode();
      if (alwaysRecords || mode == RecordMode.OVERWRITE) {
        goLive(Handover.FRESH, mode, FinishedRecording.Reason.ALWAYS);
      } else {
        startReplay(person);
      }
    }
  }

  private void startReplay(boolean person) {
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
  <T> T perform(Function<Playback, T> replayed, Function<RecordingTransport, T> real, T otherwise) {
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

  boolean mayGoLive() {
    return policy.mayGoLive();
  }

  /** Returns the real program once it has taken over, else null. */
  @Nullable RecordingTransport live() {
    return state instanceof Live live ? live.run().transport() : null;
  }

  /** As {@link #live}, but also while the real program catches up. */
  @Nullable RecordingTransport started() {
    return state instanceof CatchingUp catchingUp ? catchingUp.run().transport() : live();
  }

  /** See {@link StreamControl#leaveUnreadInput}. It also holds for a program that starts later. */
  void leaveUnreadInput() {
    leavesUnread = true;
    Optional.ofNullable(live()).ifPresent(RecordingTransport::leaveUnreadInput);
  }

  boolean isClosed() {
    return closed.get();
  }

  /** Saves what ran live. {@code screenRead} says whether the caller has read the screen. */
  void close(boolean screenRead) {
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
        } else {
          live.run().shareSecrets();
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
