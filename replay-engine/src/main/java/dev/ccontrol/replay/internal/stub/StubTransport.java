package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.transport.StreamControl;
import dev.ccontrol.replay.internal.transport.WaitListener;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A call that a stub answers. It acts as a program with no signal handlers and no echo. */
public final class StubTransport implements Transport, StreamControl, WaitListener {
  private static final int CTRL_C = 3;
  private static final int CTRL_D = 4;

  /** The signals whose default action leaves a program alive (signal(7)). */
  private static final Set<Signal> HARMLESS =
      EnumSet.of(
          Signal.CHLD,
          Signal.CONT,
          Signal.STOP,
          Signal.TSTP,
          Signal.TTIN,
          Signal.TTOU,
          Signal.URG,
          Signal.WINCH);

  /** The phases, in the order in which a call goes through them. */
  private enum Phase {
    READING,
    DELAYED,
    HANGING,
    ENDED
  }

  private final Launch launch;
  private final StubAnswer answer;
  private final Runnable writeFiles;
  private final TransportListener listener;
  private volatile Phase phase = Phase.READING;

  private StubTransport(
      Launch launch, StubAnswer answer, Runnable writeFiles, TransportListener listener) {
    this.launch = launch;
    this.answer = answer;
    this.writeFiles = writeFiles;
    this.listener = listener;
  }

  /**
   * Begins the answer. Unless that waits for input or a delay, it is whole when this returns.
   *
   * @throws LaunchException if the stub says that the program is not installed
   */
  public static Transport open(
      Launch launch, StubAnswer answer, Runnable writeFiles, TransportListener listener) {
    if (!answer.installed()) {
      throw LaunchException.notFound(launch.program() + " was not found: a stub says so");
    }
    var transport = new StubTransport(launch, answer, writeFiles, listener);
    if (!answer.readsStdin()) {
      transport.sendEof();
    }
    return transport;
  }

  static boolean ends(Signal signal) {
    return !HARMLESS.contains(signal);
  }

  @Override
  public synchronized void sendEof() {
    if (phase != Phase.READING) {
      return;
    }
    phase = Phase.DELAYED;
    if (answer.delay().isZero()) {
      respond();
    } else {
      var thread = new Thread(this::respondAfterDelay, "ccontrol-stub");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private synchronized void respondAfterDelay() {
    long delay = TimeUnit.NANOSECONDS.convert(answer.delay());
    long start = System.nanoTime();
    try {
      for (long left = delay; left > 0 && phase == Phase.DELAYED; ) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
        left = delay - (System.nanoTime() - start);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (phase == Phase.DELAYED) {
      respond();
    }
  }

  private void respond() {
    try {
      writeFiles.run();
    } catch (ReplayException e) {
      close();
      listener.failed(e);
      return;
    }
    for (Chunk chunk : answer.output()) {
      if (launch.onTerminal()) {
        listener.output(
            Channel.STDOUT, Bytes.ofLatin1(chunk.data().latin1().replace("\n", "\r\n")));
      } else {
        listener.output(launch.mergeStderr() ? Channel.STDOUT : chunk.channel(), chunk.data());
      }
    }
    ExitStatus exit = answer.exit();
    if (exit != null) {
      end(exit);
    } else if (phase == Phase.DELAYED) {
      phase = Phase.HANGING;
    }
  }

  private synchronized void end(ExitStatus status) {
    if (phase != Phase.ENDED) {
      close();
      listener.exited(status);
    }
  }

  @Override
  public InputMode write(Bytes data) {
    if (launch.onTerminal() && data.indexOf(CTRL_C, 0) >= 0) {
      signal(Signal.INT);
    } else if (launch.onTerminal() && data.indexOf(CTRL_D, 0) >= 0) {
      sendEof();
    }
    return InputMode.SILENT;
  }

  @Override
  public void reply(Bytes terminalsAnswer) {}

  @Override
  public void resize(TerminalSize size) {}

  @Override
  public void signal(Signal signal) {
    if (ends(signal)) {
      end(ExitStatus.killedBy(signal));
    }
  }

  @Override
  public synchronized void close() {
    phase = Phase.ENDED;
    notifyAll();
  }

  @Override
  public boolean isReplaying() {
    return true;
  }

  /** On a terminal the keys are always read, since one of them may be Ctrl-C. */
  @Override
  public long inputWanted() {
    return phase == Phase.READING || launch.onTerminal() ? Long.MAX_VALUE : 0;
  }

  @Override
  public boolean hangs() {
    return phase == Phase.HANGING;
  }

  /** A wait for a stub that hangs times out at once, as it does in a replay. */
  @Override
  public synchronized boolean awaiting(Duration timeout) {
    return phase != Phase.HANGING;
  }
}
