package dev.ccontrol.replay.internal.record;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.Settling;
import dev.ccontrol.replay.internal.files.FileWatch;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.redact.EarlySearch;
import dev.ccontrol.replay.internal.transport.TransportWrapper;
import dev.ccontrol.replay.internal.transport.WaitListener;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.spi.Inheritance;
import dev.ccontrol.replay.spi.LocalProcess;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Passes everything between a caller and a real program, and logs it on the way. */
public final class RecordingTransport implements TransportWrapper, WaitListener, TransportListener {
  private final Call call;
  private final Recording recording;
  private final TransportListener listener;
  private final @Nullable FileWatch files;
  private final Object writing = new Object();
  private final AtomicBoolean eofSent = new AtomicBoolean();
  private final AtomicBoolean stdoutClosed = new AtomicBoolean();
  private final CompletableFuture<Transport> connected = new CompletableFuture<>();
  private volatile long sentEarlier;
  private volatile boolean broken;
  private volatile @Nullable EarlySearch search;
  private volatile boolean leavesUnread;

  /** How much input the program had read when it was last seen to be blocked on more. */
  private volatile OptionalLong blockedAfter = OptionalLong.empty();

  public RecordingTransport(
      Call call, Recording recording, @Nullable FileWatch files, TransportListener listener) {
    this.files = files;
    this.call = call;
    this.recording = recording;
    this.listener = listener;
  }

  /**
   * Connects the program. {@code sentEarlier} is the number of bytes that a catch-up has already
   * sent it.
   */
  public void connect(Transport program, long sentEarlier) {
    this.sentEarlier = sentEarlier;
    recording.programStarted();
    if (files != null) {
      files.started(program.pid());
    }
    connected.complete(program);
  }

  /** Has a long output searched for secrets as it comes. Call it before the program starts. */
  void searchOutputAhead() {
    search = new EarlySearch(call::secrets, call.launch().onTerminal());
  }

  /** Returns whether the transport failed, so that the recording is not what the program did. */
  public boolean broken() {
    return broken;
  }

  @Override
  public @Nullable Transport inner() {
    return connected.getNow(null);
  }

  private Transport program() {
    return connected.join();
  }

  @Override
  public InputMode write(Bytes data) {
    if (readsStdinFile()) {
      return InputMode.SILENT;
    }
    synchronized (writing) {
      if (eofSent.get()) {
        throw new ReplayException(
            ErrorCode.E_IO, "the program's input has been closed; nothing more can be sent");
      }
      call.folders().learner().input(data);
      endExchange(data);
      RecordedStep step = recording.typing(data, stateHash());
      try {
        InputMode mode = program().write(data);
        step.mode = mode;
        return mode;
      } catch (ReplayException e) {
        broken = true;
        throw e;
      }
    }
  }

  private boolean readsStdinFile() {
    return call.inheritance().filter(Inheritance::readsStdinFile).isPresent();
  }

  private @Nullable String stateHash() {
    if (call.rules().stateHash() == null) {
      return null;
    }
    recording.describeNextInput(call.context());
    return call.stateHash();
  }

  @Override
  public void sendEof() {
    if (call.launch().onTerminal()) {
      endExchange(Bytes.EMPTY);
      recording.typing(Keystrokes.CTRL_D, stateHash());
      program().sendEof();
    } else if (!readsStdinFile() && !eofSent.getAndSet(true)) {
      recording.holdEof();
      TransportWrapper.processOf(program())
          .ifPresentOrElse(
              process -> process.sendEofWhenDrained(this::logEof),
              () -> {
                logEof();
                program().sendEof();
              });
    }
  }

  @Override
  public void resize(TerminalSize size) {
    if (call.launch().onTerminal()) {
      endExchange(Bytes.EMPTY);
      recording.control(new Input.Resize(size));
    }
    program().resize(size);
  }

  @Override
  public void signal(Signal signal) {
    logInputSoFar();
    endExchange(Bytes.EMPTY);
    recording.control(new Input.Kill(signal));
    program().signal(signal);
  }

  @Override
  public void reply(Bytes answer) {
    // The program's first query can come before its transport has been returned to us.
    var unused = connected.thenAccept(transport -> transport.reply(answer));
  }

  @Override
  public boolean awaiting(Duration timeout) {
    recording.waiting(timeout);
    return WaitListener.of(program()).awaiting(timeout);
  }

  @Override
  public boolean pausing(Duration timeout) {
    recording.waiting(timeout);
    return WaitListener.of(program()).pausing(timeout);
  }

  @Override
  public void screenInUse() {
    WaitListener.of(program()).screenInUse();
  }

  @Override
  public void looked(boolean settled) {
    recording.looked(settled);
    WaitListener.of(program()).looked(settled);
  }

  @Override
  public Settling settling() {
    return WaitListener.of(program()).settling();
  }

  @Override
  public void foundReady(boolean ready) {
    recording.foundReady(ready);
  }

  /** From now on, input that the program has not read is not logged when it is signalled or cut. */
  public void leaveUnreadInput() {
    leavesUnread = true;
  }

  @Override
  public OptionalLong pid() {
    return program().pid();
  }

  /** Makes the program's writes to stdout fail from now on, and logs that as a SIGPIPE. */
  public void closeStdout() {
    if (!stdoutClosed.getAndSet(true)) {
      logInputSoFar();
      endExchange(Bytes.EMPTY);
      recording.control(new Input.Kill(Signal.PIPE));
      TransportWrapper.processOf(program()).ifPresent(LocalProcess::closeStdout);
    }
  }

  /** Cuts the recording here, without the input that the program never read. */
  public void abandon() {
    noteConsumed();
    recording.end(null);
  }

  /**
   * Ends the recording before it stops the program, so that output caused by our stopping it is not
   * recorded.
   */
  @Override
  public void close() {
    logInputSoFar();
    // A cut does not show by itself whether the program sat at its prompt or was busy.
    if (!broken
        && recording.readinessIsOpen()
        && TransportWrapper.processOf(program()).filter(LocalProcess::isReady).isPresent()) {
      recording.foundReady(true);
    }
    recording.end(null);
    endExchange(Bytes.EMPTY);
    program().close();
    Optional.ofNullable(search).ifPresent(EarlySearch::stop);
    endFiles();
  }

  private void logEof() {
    endExchange(Bytes.EMPTY);
    recording.logUnread();
  }

  /** Logs what the program has done to files, before it gets more input. */
  private void endExchange(Bytes nextInput) {
    if (files != null) {
      synchronized (files) {
        logFiles(files.beforeInput(() -> recording.atPrompt() || isStillBlocked(), nextInput));
        blockedAfter = OptionalLong.empty();
      }
    }
  }

  private void noteIfBlocked() {
    Optional.ofNullable(inner())
        .flatMap(TransportWrapper::processOf)
        .ifPresent(
            process -> {
              OptionalLong consumed = process.inputConsumed();
              blockedAfter = process.isBlockedOnInput() ? consumed : OptionalLong.empty();
            });
  }

  /** A program that was blocked on its input, and has read none since, has done nothing. */
  private boolean isStillBlocked() {
    return blockedAfter.isPresent()
        && TransportWrapper.processOf(program())
            .filter(process -> process.inputConsumed().equals(blockedAfter))
            .isPresent();
  }

  private void endFiles() {
    if (files != null) {
      synchronized (files) {
        logFiles(files.end());
      }
    }
  }

  private void logFiles(List<FileChange> changes) {
    if (!changes.isEmpty()) {
      noteConsumed();
      recording.files(changes);
    }
  }

  /**
   * Logs all input sent so far, since the same caller will send it again on replay. A shared stdin
   * is the exception: there only what the program read is logged.
   */
  private void logInputSoFar() {
    if (leavesUnread) {
      noteConsumed();
    } else {
      recording.logUnread();
    }
  }

  private void noteConsumed() {
    if (recording.hasUnread()) {
      OptionalLong consumed =
          TransportWrapper.processOf(program())
              .map(LocalProcess::inputConsumed)
              .orElse(OptionalLong.empty());
      recording.consumed(
          consumed.isPresent() ? consumed.getAsLong() - sentEarlier : Long.MAX_VALUE);
    }
  }

  @Override
  public void output(Channel channel, Bytes data) {
    noteConsumed();
    call.folders().learner().output(channel, data);
    recording.output(channel, data);
    EarlySearch early = search;
    if (early != null && channel == Channel.STDOUT) {
      early.add(data);
    }
    if (files != null) {
      files.beforeOutput(data, this::noteIfBlocked);
    }
    listener.output(channel, data);
  }

  @Override
  public void exited(ExitStatus status) {
    noteConsumed();
    call.folders().learner().finish();
    recording.end(status);
    endFiles();
    listener.exited(status);
  }

  @Override
  public void failed(ReplayException failure) {
    if (failure.code() == ErrorCode.E_TIMEOUT) {
      abandon(); // The policy's budget ran out. The recording up to here is still right.
    } else {
      broken = true;
    }
    listener.failed(failure);
  }
}
