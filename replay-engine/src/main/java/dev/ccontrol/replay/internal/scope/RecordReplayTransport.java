package dev.ccontrol.replay.internal.scope;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.Settling;
import dev.ccontrol.replay.internal.files.CallFiles;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.playback.Playback;
import dev.ccontrol.replay.internal.record.RecordingTransport;
import dev.ccontrol.replay.internal.runtime.settings.Modes;
import dev.ccontrol.replay.internal.terminal.ReplySplitter;
import dev.ccontrol.replay.internal.transport.ForwardingListener;
import dev.ccontrol.replay.internal.transport.StreamControl;
import dev.ccontrol.replay.internal.transport.TransportWrapper;
import dev.ccontrol.replay.internal.transport.WaitListener;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The transport of a call that has tapes. It says what each operation means to a replay and to the
 * real program, and {@link ReplayOrLive} decides which of them gets it.
 */
public final class RecordReplayTransport implements TransportWrapper, WaitListener, StreamControl {
  private final ReplayOrLive source;

  /** Null on pipes. */
  private final @Nullable ReplySplitter replies;

  private final boolean onTerminal;
  private volatile boolean screenRead;

  private RecordReplayTransport(
      Call call,
      Modes modes,
      TapeAccess access,
      CallFiles files,
      TransportFactory factory,
      TransportListener caller,
      boolean person) {
    this.onTerminal = call.launch().onTerminal();
    // A person's changes of window are no part of the conversation, and stay off the tape.
    this.replies = onTerminal ? new ReplySplitter(() -> !person || isReplaying()) : null;
    this.source = new ReplayOrLive(call, modes, access, files, factory, new QueryWatcher(caller));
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
    var transport = new RecordReplayTransport(call, modes, access, files, factory, caller, person);
    transport.source.start(person);
    return transport;
  }

  /** Tells the reply splitter of terminal queries in the output. */
  private final class QueryWatcher extends ForwardingListener {
    QueryWatcher(TransportListener caller) {
      super(caller);
    }

    @Override
    public void output(Channel channel, Bytes data) {
      if (replies != null) {
        replies.sawOutput(data);
      }
      super.output(channel, data);
    }
  }

  private void perform(Consumer<Playback> replayed, Consumer<RecordingTransport> real) {
    source.perform(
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

  @Override
  public @Nullable RecordingTransport inner() {
    return source.live();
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
    return source.perform(
        playback -> playback.write(keys, source::mayGoLive),
        real -> real.write(keys),
        onTerminal ? InputMode.KEYS : InputMode.SILENT);
  }

  @Override
  public void sendEof() {
    if (onTerminal) {
      perform(playback -> playback.write(Keystrokes.CTRL_D, source::mayGoLive), Transport::sendEof);
    } else {
      perform(playback -> playback.control(new Input.Eof()), Transport::sendEof);
    }
  }

  @Override
  public void resize(TerminalSize size) {
    if (onTerminal) {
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
    Optional.ofNullable(source.started()).ifPresent(real -> real.reply(answer));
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
        source.perform(playback -> playback.awaiting(timeout, false), real -> false, false);
    RecordingTransport real = inner();
    return tapeHasMore || (real != null && real.awaiting(timeout));
  }

  @Override
  public boolean pausing(Duration timeout) {
    return source.perform(
        playback -> playback.awaiting(timeout, true),
        real -> real.pausing(timeout),
        !source.isClosed());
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
    return source.perform(Playback::settling, real -> Settling.UNKNOWN, Settling.UNKNOWN);
  }

  @Override
  public void foundReady(boolean ready) {
    perform(playback -> {}, real -> real.foundReady(ready));
  }

  @Override
  public Optional<Boolean> readiness() {
    return source.perform(Playback::readiness, real -> Optional.empty(), Optional.empty());
  }

  @Override
  public boolean isReplaying() {
    return source.live() == null;
  }

  @Override
  public long inputWanted() {
    return source.perform(Playback::inputWanted, real -> Long.MAX_VALUE, 0L);
  }

  @Override
  public void announce(Bytes input) {
    perform(playback -> playback.announce(input), real -> {});
  }

  @Override
  public boolean hasRivalTapes() {
    return source.perform(Playback::hasRivalTapes, real -> false, false);
  }

  @Override
  public boolean takes(Signal signal) {
    return source.perform(
        playback -> playback.answers(new Input.Kill(signal)), real -> true, false);
  }

  @Override
  public boolean idle(Duration quiet, boolean inputEnded) {
    return source.perform(playback -> playback.idle(quiet, inputEnded), real -> false, false);
  }

  @Override
  public boolean isCut() {
    return source.perform(Playback::isCut, real -> false, false);
  }

  @Override
  public void leaveUnreadInput() {
    source.leaveUnreadInput();
  }

  @Override
  public boolean suspendsOn(int key) {
    return source.perform(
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
    source.close(screenRead);
  }
}
