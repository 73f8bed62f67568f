package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.transport.ForwardingListener;
import dev.ccontrol.replay.internal.transport.ForwardingTransport;
import dev.ccontrol.replay.internal.transport.StreamControl;
import dev.ccontrol.replay.internal.transport.TransportWrapper;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.spi.CallerProcess;
import dev.ccontrol.replay.stub.LoggedCall.Source;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows one call for the log: its input, its ending and what answered it. Thread-safe. */
final class CallObserver {
  private final long sequence;
  private final Call call;
  private final InputHistory input = new InputHistory();
  private final OutputStart untapedOutput = new OutputStart();
  private volatile Source source;
  private volatile boolean closed;
  private volatile @Nullable ExitStatus exit;

  /** The call's transport until it is closed. The log must not keep a recording in memory. */
  private volatile @Nullable Transport running;

  CallObserver(long sequence, Call call, boolean stubbed) {
    this.sequence = sequence;
    this.call = call;
    this.source = stubbed ? Source.STUB : Source.TAPE;
  }

  Transport open(TransportListener listener, Function<TransportListener, Transport> opener) {
    try {
      Transport program = opener.apply(new OutputSide(listener));
      running = program;
      return new InputSide(program);
    } catch (LaunchException e) {
      exit = ExitStatus.exited(e.exitCode());
      source = source == Source.TAPE && call.context().tapeId().isEmpty() ? Source.LIVE : source;
      throw e;
    } catch (RuntimeException e) {
      source = source == Source.STUB ? source : Source.MISS;
      throw e;
    }
  }

  CallSnapshot.State state() {
    noteSource();
    var entry = new LogMasker.Entry(call, input.exchanges(), untapedOutput.chunks());
    return new CallSnapshot.State(sequence, entry, input.truncated(), exit, source);
  }

  /**
   * Has the secrets that the caller gave learned: those given to a stub by {@code ofStubs}, and the
   * others by the call's scope. Returns false if the call may still get more input.
   */
  boolean learnSecrets(Supplier<Secrets> ofStubs) {
    boolean ended = closed;
    if (source == Source.STUB) {
      ofStubs.get().learn(LogMasker.tapeOf(call, input.exchanges()));
    } else {
      var unused = call.secrets();
    }
    return ended || source != Source.STUB;
  }

  private void noteSource() {
    Transport program = running;
    if (program != null && !StreamControl.of(program).isReplaying()) {
      source = Source.LIVE;
    }
  }

  /**
   * True from the start of a replay, and from the end of a recording. The scope then knows the
   * secrets in the output.
   */
  private boolean isOnTape() {
    return call.context().tape().isPresent();
  }

  private final class OutputSide extends ForwardingListener {
    OutputSide(TransportListener next) {
      super(next);
    }

    @Override
    public void output(Channel channel, Bytes data) {
      input.shown(data);
      if (!isOnTape()) {
        untapedOutput.add(channel, data);
      }
      super.output(channel, data);
    }

    @Override
    public void exited(ExitStatus status) {
      exit = status;
      super.exited(status);
    }
  }

  private final class InputSide extends ForwardingTransport {
    private final Transport program;
    private volatile boolean inputEnded;

    InputSide(Transport program) {
      this.program = program;
    }

    @Override
    public Transport inner() {
      return program;
    }

    @Override
    public InputMode write(Bytes data) {
      input.sent(data);
      InputMode mode = super.write(data);
      if (mode == InputMode.HIDDEN) {
        input.lastWasHidden();
      }
      return mode;
    }

    @Override
    public void sendEof() {
      inputEnded = true;
      super.sendEof();
    }

    @Override
    public void close() {
      if (running != null) {
        noteSource();
        call.caller().ifPresent(this::settleSharedInput);
        running = null;
        closed = true;
      }
      super.close();
      if (source == Source.LIVE && isOnTape()) {
        untapedOutput.clear();
      }
    }

    /**
     * A real program is shown more of a shim's stdin than it may read, and a stub is shown none
     * unless it reads all.
     */
    private void settleSharedInput(CallerProcess caller) {
      TransportWrapper.processOf(program)
          .ifPresent(process -> process.inputConsumed().ifPresent(input::keepFirst));
      if (source == Source.STUB && input.isEmpty() && !inputEnded && !call.launch().onTerminal()) {
        CallerProcess.WaitingInput waiting = caller.waitingInput();
        input.sent(waiting.start());
        if (!waiting.whole()) {
          input.mayLackSome();
        }
      }
    }
  }
}
