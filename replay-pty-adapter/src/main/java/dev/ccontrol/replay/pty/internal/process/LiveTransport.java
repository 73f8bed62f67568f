package dev.ccontrol.replay.pty.internal.process;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.spi.LocalProcess;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.ToIntFunction;

/** What a program on a PTY and one on pipes have in common: output, signals and the ending. */
abstract class LiveTransport implements Transport, LocalProcess {
  private static final int WRITE_BYTES = 16 * 1024;
  private static final int INTERRUPT_CHECK_MILLIS = 250;
  private static final int LISTENER_TIMEOUT_MILLIS = 1000;

  final ChildProcess child;
  final OutputPump pump;

  /** Held for the whole of a write, so that two never mix. */
  final ReentrantLock writing = new ReentrantLock();

  private final List<Signal> endRequest;
  private final TransportListener listener;
  private final Thread reader = Threads.daemon("read", this::read);
  private final CompletableFuture<Boolean> closing = new CompletableFuture<>();
  private volatile boolean listenerDetached;
  private volatile boolean endedWithJvm;
  private volatile boolean drained;
  private volatile boolean spared;
  private volatile boolean closed;

  LiveTransport(
      ChildProcess child, OutputPump pump, List<Signal> endRequest, TransportListener listener) {
    this.child = child;
    this.pump = pump;
    this.endRequest = endRequest;
    this.listener = listener;
  }

  /** Closes the program's streams. Called more than once, on any thread. */
  abstract void closeStreams();

  final void begin() {
    ShutdownCleanup.add(this);
    reader.start();
  }

  private void read() {
    ExitStatus status;
    try {
      pump.run(child, listener);
      status = child.status();
    } catch (RuntimeException | Error e) {
      child.terminate(endRequest);
      closeStreams();
      ShutdownCleanup.remove(this);
      if (!listenerDetached) {
        listener.failed(
            e instanceof ReplayException failure
                ? failure
                : new ReplayException(
                    ErrorCode.E_INTERNAL,
                    "the program's output could not be handled: " + e.getClass().getName(),
                    e));
      }
      return;
    }
    drained = true;
    closeStreams();
    if (endedWithJvm) {
      // The shutdown hook killed the program. That status must not be recorded as its own.
      closing.join();
    }
    if (child.releaseIfGone()) {
      ShutdownCleanup.remove(this);
    }
    if (!listenerDetached) {
      listener.exited(status);
    }
  }

  /**
   * Writes all the bytes unless the program ends or closes its input first.
   *
   * @param attempt writes to {@code fd} without blocking, as {@link Fd#write} does
   */
  final void writeFully(Fd fd, Bytes data, ToIntFunction<byte[]> attempt) {
    int done = 0;
    while (done < data.length() && !child.ended()) {
      int count =
          attempt.applyAsInt(
              data.slice(done, done + Math.min(WRITE_BYTES, data.length() - done)).toArray());
      if (count == Fd.END || (count == 0 && !awaitRoom(fd))) {
        return;
      }
      done += count;
    }
  }

  private boolean awaitRoom(Fd fd) {
    if (Thread.currentThread().isInterrupted()) {
      throw new ReplayException(
          ErrorCode.E_IO, "interrupted while the program's input was full; only a part was sent");
    }
    int[] events = {Fd.WRITABLE, Fd.READABLE};
    return Fd.poll(List.of(fd, child.endNotice()), events, INTERRUPT_CHECK_MILLIS)[1] == 0;
  }

  @Override
  public final void signal(Signal signal) {
    child.awaitExec();
    child.signal(signal);
  }

  @Override
  public final void pause() {
    child.signal(Signal.STOP);
  }

  @Override
  public final void resume(boolean redraw) {
    child.signal(Signal.CONT);
    if (redraw) {
      child.signal(Signal.WINCH);
    }
  }

  @Override
  public final boolean spareBackground() {
    spared = drained && !child.isWrapper();
    return spared && pump.leftOpen();
  }

  @Override
  public final OptionalLong pid() {
    return OptionalLong.of(child.programPid());
  }

  /**
   * Ends the processes at JVM shutdown. The listener is told only once this transport is closed.
   */
  final void endWithJvm() {
    endedWithJvm = true;
    child.terminate(endRequest);
  }

  @Override
  public final void close() {
    if (closed) {
      return;
    }
    closing.complete(true);
    if (spared) {
      child.release();
    } else {
      child.terminate(endRequest);
    }
    if (Thread.currentThread().equals(reader)) {
      detachListener();
    } else if (!Threads.join(reader, LISTENER_TIMEOUT_MILLIS)) {
      pump.stop();
      reader.interrupt();
      Threads.join(reader, LISTENER_TIMEOUT_MILLIS);
      detachListener();
    }
    closeStreams();
    ShutdownCleanup.remove(this);
    closed = true;
  }

  private void detachListener() {
    listenerDetached = true;
    pump.stop();
  }
}
