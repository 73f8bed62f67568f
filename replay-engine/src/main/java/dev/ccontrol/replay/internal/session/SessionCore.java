package dev.ccontrol.replay.internal.session;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.transport.WaitListener;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.spi.LocalProcess;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A conversation with one program, real or replayed: its input, its output, its screen and the time
 * spent waiting for them. Thread-safe, unless it runs on a {@link SteppedClock}.
 *
 * <p>Whatever concerns the screen or keys is {@code E_CLI_INVALID_ARG} on pipes. Once the session
 * has a {@link #failure}, inputs throw it, and so do waits that the earlier output cannot satisfy.
 */
public final class SessionCore implements AutoCloseable {
  /** Looks at the session once during a wait. */
  public interface Check<T> {
    /** Returns the result, or null to wait on. With {@code last} set, no other call will follow. */
    @Nullable T run(boolean last);
  }

  private final OutputQueue queue;
  private final SessionTransport transport;
  private final SessionClock clock;
  private final @Nullable SessionScreen screen;

  /** Starts the program, and keeps up to {@code unreadLimit} bytes. A clock serves one session. */
  public SessionCore(Launch launch, TransportFactory factory, SessionClock clock, int unreadLimit) {
    TerminalSize size = launch.terminal();
    this.clock = clock;
    this.queue = new OutputQueue(unreadLimit);
    this.transport = new SessionTransport(queue, clock, size != null);
    this.screen = size == null ? null : new SessionScreen(size, queue, transport::reply);
    transport.open(launch, factory, clock.deliverTo(screen == null ? queue : screen, queue));
  }

  /** Returns the output that waits for expects. */
  public OutputQueue queue() {
    return queue;
  }

  public boolean onTerminal() {
    return screen != null;
  }

  public void send(Bytes data) {
    if (screen != null) {
      screen.forgetEarlierScreens();
    }
    transport.write(data);
  }

  /** Passes on a real terminal's answer to a query. */
  public void reply(Bytes answer) {
    transport.reply(answer);
  }

  public void sendEof() {
    transport.input(Transport::sendEof);
  }

  public void signal(Signal signal) {
    transport.input(program -> program.signal(signal));
  }

  /** Resizes the screen before the program, so that its answer is drawn at the new size. */
  public void resize(TerminalSize size) {
    if (screen != null) {
      transport.input(
          program -> {
            screen.resize(size);
            program.resize(size);
          });
      queue.changed();
    }
  }

  /** Returns the screen now. The first call tells a replay that the screen's size matters. */
  public Screen screen() {
    SessionScreen terminal = terminal();
    transport.announceScreenUse();
    queue.allowMore();
    return terminal.current();
  }

  /** Returns the emulated terminal. */
  public SessionScreen terminal() {
    if (screen == null) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "a program on pipes has no screen and no keyboard; launch it on a terminal, or use send and expect");
    }
    return screen;
  }

  /**
   * Runs the check now and after each change, until it has a result. Without one, it throws the
   * session's failure if there is any, and otherwise returns null.
   */
  public <T> @Nullable T await(Duration timeout, WaitKind kind, Check<T> check) {
    long allowed = SessionClock.nanos(SessionClock.requireNotNegative(timeout));
    long deadline = -1;
    boolean expired = false;
    while (true) {
      long seen = queue.version();
      boolean last = expired || queue.isOver();
      T result = check.run(last);
      if (result != null) {
        return result;
      }
      if (last) {
        queue.throwIfFailed();
        return null;
      }
      long now = clock.now();
      deadline = deadline < 0 ? now + allowed : deadline;
      expired = now > deadline;
      if (!expired) {
        long blockFor = clock.announceWait(now, deadline, time -> transport.announce(time, kind));
        // The transport may have started the real program, which is not the program's own time.
        deadline += clock.now() - now;
        expired = !clock.advance(deadline, queue.awaitChange(seen, blockFor));
      }
    }
  }

  /** Like {@link #await}, for a wait that reads no output and so must not hold the program back. */
  public <T> @Nullable T awaitWithoutReading(Duration timeout, WaitKind kind, Check<T> check) {
    queue.beginCall();
    try {
      return await(timeout, kind, check);
    } finally {
      queue.endCall();
    }
  }

  /**
   * Runs a test now and after each change, and returns false if the time runs out or the program
   * ends before it holds.
   */
  public boolean awaitUntil(BooleanSupplier test, Duration timeout, WaitKind kind) {
    return awaitWithoutReading(timeout, kind, last -> test.getAsBoolean() ? true : null) != null;
  }

  /**
   * Waits until a counter has stayed the same for the time {@code quiet}, or the program has ended,
   * and returns whether that happened.
   *
   * @param overtime how far past the timeout a quiet period may last that began within it
   */
  public boolean awaitQuiet(
      LongSupplier counter, Duration quiet, Duration timeout, Duration overtime) {
    long needed = SessionClock.nanos(quiet);
    for (long left = SessionClock.nanos(SessionClock.requireNotNegative(timeout)); left >= 0; ) {
      long seen = counter.getAsLong();
      long start = clock.now();
      long time = Math.min(needed, left + SessionClock.nanos(overtime));
      if (!awaitUntil(
          () -> counter.getAsLong() != seen, Duration.ofNanos(time), WaitKind.OPTIONAL)) {
        return time == needed || queue.isOver();
      }
      // Whatever the wait took beyond its own time was spent in the transport, and does not count.
      left -= Math.min(clock.now() - start, needed);
    }
    return false;
  }

  public @Nullable ExitStatus exit() {
    return queue.exit();
  }

  /** Returns why the conversation cannot go on, or null. */
  public @Nullable ReplayException failure() {
    return queue.failure();
  }

  /** Ends the conversation for this reason, unless it has failed before. Returns the first one. */
  public ReplayException fail(ReplayException reason) {
    queue.failed(reason);
    return requireNonNull(queue.failure());
  }

  public long outputBytes() {
    return queue.received();
  }

  /** Returns the real program's process; empty while it is replayed. */
  public Optional<LocalProcess> process() {
    return transport.process();
  }

  /** Returns what records or replays the session's waits. */
  public WaitListener waits() {
    return transport.waits();
  }

  public OptionalLong pid() {
    return transport.pid();
  }

  /** Ends the program if it still runs, and saves its recording. Its screen can still be read. */
  @Override
  public void close() {
    transport.close();
  }
}
