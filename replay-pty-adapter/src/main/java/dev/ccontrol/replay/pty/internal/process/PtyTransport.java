package dev.ccontrol.replay.pty.internal.process;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.pty.internal.posix.Pty;
import dev.ccontrol.replay.pty.internal.posix.Termios;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;

/** A real program on a pseudo-terminal. */
final class PtyTransport extends LiveTransport {
  private static final int READ_BYTES = 4096;
  private static final long CLAIM_NANOS = 2_000_000_000L;
  private static final long CLAIM_SLEEP_NANOS = 100_000;

  /**
   * Limits the answers that are queued for a program that sends terminal queries but never reads.
   */
  private static final int MAX_QUEUED_REPLY_BYTES = 64 * 1024;

  private static final List<Signal> HANG_UP = List.of(Signal.HUP, Signal.TERM, Signal.CONT);

  private final Pty pty;
  private final ReadinessDetector readiness;
  private final CanonicalLineGuard lineLimit = new CanonicalLineGuard();
  private final ByteArrayOutputStream queuedReplies = new ByteArrayOutputStream();
  private final long startNanos = System.nanoTime();
  private volatile boolean claimed;

  private PtyTransport(ChildProcess child, Pty pty, TransportListener listener) {
    super(
        child,
        new OutputPump(List.of(new OutputPump.Source(pty.master(), Channel.STDOUT)), READ_BYTES, 0),
        HANG_UP,
        listener);
    this.pty = pty;
    this.readiness = new ReadinessDetector(child, pty);
  }

  static Transport start(
      ProcessStarter starter, Exec exec, TerminalSize size, TransportListener listener) {
    Pty pty = Pty.open(size);
    try {
      var transport = new PtyTransport(starter.onTerminal(exec, pty), pty, listener);
      transport.begin();
      return transport;
    } catch (RuntimeException | Error e) {
      pty.close();
      throw e;
    }
  }

  @Override
  public InputMode write(Bytes data) {
    child.awaitExec();
    awaitSession();
    writing.lock();
    try {
      sendQueuedReplies();
      Termios settings = lineLimit.admit(data, pty, child);
      writeFully(pty.master(), data, pty.master()::write);
      readiness.inputSent();
      return settings.inputMode();
    } finally {
      writing.unlock();
    }
  }

  /**
   * Waits until the terminal belongs to the program, since a Ctrl-C before that would be lost. It
   * does at once unless a shell opens it. The limit is for a program that has given it up again.
   */
  private void awaitSession() {
    while (!claimed
        && pty.foregroundGroup() <= 0
        && !child.ended()
        && System.nanoTime() - startNanos < CLAIM_NANOS) {
      LockSupport.parkNanos(CLAIM_SLEEP_NANOS);
    }
    claimed = true;
  }

  @Override
  public void sendEof() {
    write(Bytes.of(new byte[] {pty.settings().eofKey()}));
  }

  @Override
  public void reply(Bytes answer) {
    synchronized (queuedReplies) {
      boolean first = queuedReplies.size() == 0;
      int sent = first ? tryToSend(answer) : 0;
      if (sent == Fd.END
          || sent == answer.length()
          || queuedReplies.size() > MAX_QUEUED_REPLY_BYTES) {
        return;
      }
      queuedReplies.writeBytes(answer.slice(sent, answer.length()).toArray());
      if (first) {
        Threads.daemon("reply", this::sendQueuedReplies).start();
      }
    }
  }

  private int tryToSend(Bytes answer) {
    if (!writing.tryLock()) {
      return 0;
    }
    try {
      return pty.master().write(answer.toArray());
    } finally {
      writing.unlock();
    }
  }

  private void sendQueuedReplies() {
    writing.lock();
    try {
      Bytes replies;
      synchronized (queuedReplies) {
        replies = Bytes.of(queuedReplies.toByteArray());
        queuedReplies.reset();
      }
      writeFully(pty.master(), replies, pty.master()::write);
    } finally {
      writing.unlock();
    }
  }

  @Override
  public void resize(TerminalSize size) {
    pty.resize(size);
    readiness.inputSent();
  }

  @Override
  public Activity activity(Duration soon) {
    if (!Os.LINUX) {
      return Activity.UNKNOWN;
    }
    // Polling makes the kernel hand over the input that it has queued, which wakes the reader.
    pty.slave().await(Fd.READABLE, 0);
    Sleepers.Finding finding = new Sleepers(soon).from(child.pid());
    if (finding == Sleepers.Finding.ASLEEP && isIdleAtTerminal()) {
      return Activity.IDLE;
    }
    return finding == Sleepers.Finding.RUNNING || hasOutputOnTheWay()
        ? Activity.BUSY
        : Activity.UNKNOWN;
  }

  @Override
  void closeStreams() {
    pty.close();
  }

  @Override
  public void sendEofWhenDrained(Runnable beforeEof) {
    beforeEof.run();
    sendEof();
  }

  @Override
  public OptionalLong inputConsumed() {
    return OptionalLong.empty();
  }

  @Override
  public boolean waitsForInput() {
    return true;
  }

  private boolean isIdleAtTerminal() {
    // The order matters: a program that is found blocked writes nothing after the other checks.
    return readiness.isBlockedReading() && !hasOutputOnTheWay();
  }

  private boolean hasOutputOnTheWay() {
    return pty.master().await(Fd.READABLE, 0) != 0 || pump.isDelivering();
  }

  @Override
  public boolean suspendsOn(int key) {
    int program = child.programPid();
    return pty.settings().suspendsOn(key)
        && pty.foregroundGroup() == program
        && !ProcessTable.signals(program, "SigIgn").contains(Os.number(Signal.TSTP));
  }

  @Override
  public boolean isReady() {
    return readiness.isReady() && !hasOutputOnTheWay();
  }
}
