package dev.ccontrol.replay.pty.internal.process;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A real program on pipes. */
final class PipeTransport extends LiveTransport {
  private static final int READ_BYTES = 64 * 1024;

  /** Lets a filter that the program put behind its output, such as {@code tee}, finish. */
  private static final int LINGER_MILLIS = 1000;

  private static final long SETTLING_NANOS = 10_000_000;
  private static final int MAX_POLL_INTERVAL_MILLIS = 32;
  private static final int WATCHER_TIMEOUT_MILLIS = 1000;
  private static final List<Signal> END_REQUEST = List.of(Signal.TERM, Signal.CONT);

  private final StdinPipe stdin;
  private final List<OutputPump.Source> outputs;
  private final AtomicReference<@Nullable Thread> eofWatcher = new AtomicReference<>();
  private @Nullable InputWaitDetector inputWait;

  private PipeTransport(
      ChildProcess child,
      StdinPipe stdin,
      List<OutputPump.Source> outputs,
      TransportListener listener) {
    super(child, new OutputPump(outputs, READ_BYTES, LINGER_MILLIS), END_REQUEST, listener);
    this.stdin = stdin;
    this.outputs = outputs;
  }

  static Transport start(
      ProcessStarter starter, Exec exec, boolean merged, TransportListener listener) {
    var pipes = new ArrayList<Fd.Pipe>();
    try {
      while (pipes.size() < (merged ? 2 : 3)) {
        pipes.add(Fd.pipe());
      }
      Fd.Pipe in = pipes.get(0);
      Fd.Pipe out = pipes.get(1);
      Fd.Pipe err = merged ? out : pipes.get(2);
      ChildProcess child = starter.onPipes(exec, in.reader(), out.writer(), err.writer());
      List<OutputPump.Source> outputs =
          merged
              ? List.of(source(out, Channel.STDOUT))
              : List.of(source(out, Channel.STDOUT), source(err, Channel.STDERR));
      var transport = new PipeTransport(child, new StdinPipe(in), outputs, listener);
      transport.begin();
      return transport;
    } catch (RuntimeException | Error e) {
      pipes.forEach(Fd.Pipe::close);
      throw e;
    }
  }

  private static OutputPump.Source source(Fd.Pipe pipe, Channel channel) {
    pipe.writer().close();
    pipe.reader().setBlocking(false);
    return new OutputPump.Source(pipe.reader(), channel);
  }

  @Override
  public InputMode write(Bytes data) {
    writing.lock();
    try {
      writeFully(stdin.writer(), data, stdin::write);
      return InputMode.SILENT;
    } finally {
      writing.unlock();
    }
  }

  /** Drops the answer: there is no terminal here to give one. */
  @Override
  public void reply(Bytes answer) {}

  @Override
  public void sendEof() {
    writing.lock();
    try {
      stdin.endInput();
    } finally {
      writing.unlock();
    }
  }

  @Override
  public void sendEofWhenDrained(Runnable beforeEof) {
    Thread watcher = Threads.daemon("eof", () -> passEofWhenWanted(beforeEof));
    if (eofWatcher.compareAndSet(null, watcher)) {
      watcher.start();
    }
  }

  /** Polls at growing intervals, since no event reports that a program has begun to wait. */
  private void passEofWhenWanted(Runnable beforeEof) {
    var detector = new InputWaitDetector(child, stdin.inode());
    int interval = 1;
    while (child.endNotice().await(Fd.READABLE, interval) == 0 && !stdin.inputEnded()) {
      if (writing.isLocked() || !stdin.drained()) {
        detector.restart();
      } else if (detector.isDue(pump.lastOutputNanos()) && !child.ended()) {
        try {
          beforeEof.run();
        } finally {
          sendEof();
        }
        return;
      }
      interval = Math.min(2 * interval, MAX_POLL_INTERVAL_MILLIS);
    }
  }

  @Override
  public OptionalLong inputConsumed() {
    return OptionalLong.of(stdin.consumed());
  }

  @Override
  public boolean waitsForInput() {
    if (inputWait == null) {
      inputWait = new InputWaitDetector(child, stdin.inode());
    }
    if (!stdin.drained()) {
      inputWait.restart();
      return false;
    }
    return inputWait.isDue(pump.lastOutputNanos());
  }

  @Override
  public boolean isBlockedOnInput() {
    OptionalLong inode = stdin.inode();
    int pid = child.programPid();
    if (inode.isEmpty() || !ProcessTable.isAlone(pid)) {
      return false;
    }
    long deadline = System.nanoTime() + SETTLING_NANOS;
    while (stdin.drained() && ProcessTable.isRunning(pid) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(SETTLING_NANOS / 100);
    }
    return stdin.drained()
        && new BlockedReaders(inode.getAsLong()).onlyReads(pid)
        && ProcessTable.isAlone(pid);
  }

  @Override
  public void resize(TerminalSize size) {}

  @Override
  public void closeStdout() {
    outputs.get(0).fd().close();
  }

  @Override
  void closeStreams() {
    Thread watcher = eofWatcher.get();
    if (watcher != null && !watcher.equals(Thread.currentThread())) {
      Threads.join(watcher, WATCHER_TIMEOUT_MILLIS);
    }
    stdin.close();
    outputs.forEach(output -> output.fd().close());
  }
}
