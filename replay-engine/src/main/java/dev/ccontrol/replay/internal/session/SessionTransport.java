package dev.ccontrol.replay.internal.session;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.transport.TransportWrapper;
import dev.ccontrol.replay.internal.transport.WaitListener;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.spi.LocalProcess;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes all of a session's calls to its transport, those that only a replay needs included. It
 * holds no lock during a call, and the program's output is not held back meanwhile.
 */
final class SessionTransport {
  private final OutputQueue queue;
  private final SessionClock clock;
  private final boolean onTerminal;
  private final List<Bytes> earlyReplies = new ArrayList<>();
  private volatile @Nullable Transport transport;
  private volatile WaitListener waits = new WaitListener() {};
  private volatile boolean screenAnnounced;

  SessionTransport(OutputQueue queue, SessionClock clock, boolean onTerminal) {
    this.queue = queue;
    this.clock = clock;
    this.onTerminal = onTerminal;
  }

  void open(Launch launch, TransportFactory factory, TransportListener listener) {
    Transport opened = clock.send(() -> call(() -> factory.open(launch, listener)));
    waits = WaitListener.of(opened);
    synchronized (this) {
      transport = opened;
    }
    earlyReplies.forEach(opened::reply);
  }

  /** Answers a query. The program may ask before the factory has returned its transport. */
  void reply(Bytes answer) {
    synchronized (this) {
      if (transport == null) {
        earlyReplies.add(answer);
        return;
      }
    }
    opened().reply(answer);
  }

  void write(Bytes data) {
    requireOpen();
    if (data.isEmpty()) {
      return;
    }
    var sent = new OutputQueue.Sent(onTerminal ? data : Bytes.EMPTY);
    InputMode mode = InputMode.SILENT;
    queue.beginWrite(sent);
    try {
      mode = clock.send(() -> opened().write(data));
    } catch (ReplayException e) {
      throw noted(e);
    } finally {
      sent.mode = mode;
      queue.endWrite();
    }
  }

  /** Sends an input other than bytes. */
  void input(Consumer<Transport> input) {
    requireOpen();
    clock.send(() -> run(input));
  }

  void announceScreenUse() {
    if (!screenAnnounced) {
      clock.send(() -> run(program -> waits.screenInUse()));
      screenAnnounced = true;
    }
  }

  /** Tells the transport of a wait, and returns whether anything may happen during it. */
  boolean announce(Duration time, WaitKind kind) {
    try {
      return queue.isClosing()
          || call(() -> kind == WaitKind.REQUIRED ? waits.awaiting(time) : waits.pausing(time))
          || queue.isClosing();
    } catch (ReplayException e) {
      queue.failed(e);
      return false;
    }
  }

  WaitListener waits() {
    return waits;
  }

  Optional<LocalProcess> process() {
    return TransportWrapper.processOf(opened());
  }

  OptionalLong pid() {
    return call(() -> opened().pid());
  }

  void close() {
    if (queue.beginClosing()) {
      try {
        opened().close();
      } finally {
        queue.endClosing();
      }
    }
  }

  private void requireOpen() {
    queue.throwIfFailed();
    if (queue.isClosing()) {
      throw new ReplayException(
          ErrorCode.E_PROCESS_EXIT,
          "the session is closed and takes no more input; spawn the program again");
    }
  }

  private Transport opened() {
    return requireNonNull(transport);
  }

  private boolean run(Consumer<Transport> action) {
    return call(
        () -> {
          action.accept(opened());
          return true;
        });
  }

  private <T> T call(Supplier<T> action) {
    queue.beginCall();
    try {
      return action.get();
    } catch (ReplayException e) {
      throw noted(e);
    } finally {
      queue.endCall();
    }
  }

  /** A conversation that has left its tape fails for good. Any other error fails one call only. */
  private ReplayException noted(ReplayException e) {
    if (e.code() == ErrorCode.E_TAPE_MISS
        || e.code() == ErrorCode.E_TAPE_INVALID
        || e.code() == ErrorCode.E_REPLAY_MISMATCH) {
      queue.failed(e);
    }
    return e;
  }
}
