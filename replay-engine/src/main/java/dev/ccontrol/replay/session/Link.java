package dev.ccontrol.replay.session;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A session's calls to its transport, and the loop that every wait runs. Holds no lock in either.
 */
final class Link {
  private final Transport transport;
  private final Inbox inbox;
  private final LongSupplier clock;
  private final boolean onTerminal;

  /** Whether a wait fails if nothing comes. */
  enum Wait {
    NEEDED,
    OPTIONAL
  }

  /** One look at the output: the result, or null to wait on. */
  interface Look<T> {
    /** When {@code last} is set no more will come, or the time is up. */
    @Nullable T take(boolean last);
  }

  Link(Transport transport, Inbox inbox, LongSupplier clock, boolean onTerminal) {
    this.transport = transport;
    this.inbox = inbox;
    this.clock = clock;
    this.onTerminal = onTerminal;
  }

  static Duration checked(Duration time) {
    if (time.isNegative()) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "a wait cannot last " + Failures.spell(time) + "; use zero or more");
    }
    return time;
  }

  static long nanos(Duration time) {
    return TimeUnit.NANOSECONDS.convert(checked(time));
  }

  void write(Bytes data) {
    requireOpen();
    if (data.isEmpty()) {
      return;
    }
    var sent = new Inbox.Sent(onTerminal ? data : Bytes.EMPTY);
    InputMode mode = InputMode.SILENT;
    inbox.enterToSend(sent);
    try {
      mode = transport.write(data);
    } catch (ReplayException e) {
      throw remembered(e);
    } finally {
      sent.mode = mode;
      inbox.leaveAfterSend();
    }
  }

  void call(Consumer<Transport> action) {
    requireOpen();
    tell(action);
  }

  /** Like {@link #call}, but sends no input, and so is allowed after the end. */
  void tell(Consumer<Transport> action) {
    inbox.enter();
    try {
      action.accept(transport);
    } catch (ReplayException e) {
      throw remembered(e);
    } finally {
      inbox.leave();
    }
  }

  OptionalLong pid() {
    inbox.enter();
    try {
      return transport.pid();
    } finally {
      inbox.leave();
    }
  }

  void close() {
    if (inbox.beginClosing()) {
      inbox.enter();
      try {
        transport.close();
      } finally {
        inbox.leave();
        inbox.endClosing();
      }
    }
  }

  private void requireOpen() {
    inbox.throwIfFailed();
    if (inbox.closing()) {
      throw new ReplayException(
          ErrorCode.E_PROCESS_EXIT,
          "the session is closed and takes no more input; spawn the program again");
    }
  }

  /** A conversation that has left its tape cannot go on; one refused input does not end it. */
  private ReplayException remembered(ReplayException e) {
    if (e.code() == ErrorCode.E_TAPE_MISS
        || e.code() == ErrorCode.E_TAPE_INVALID
        || e.code() == ErrorCode.E_REPLAY_MISMATCH) {
      inbox.failed(e);
    }
    return e;
  }

  /**
   * Looks after each change until there is a result. Returns null if the time ran out or the output
   * ended without one, and throws the conversation's failure if it has one.
   */
  <T> @Nullable T await(Duration timeout, Wait wait, Look<T> look) {
    long left = nanos(timeout);
    long since = 0;
    boolean announced = false;
    boolean expired = false;
    while (true) {
      long seen = inbox.version();
      boolean last = expired || inbox.over();
      T result = look.take(last);
      if (result != null) {
        return result;
      }
      if (last) {
        inbox.throwIfFailed();
        return null;
      }
      if (announced) {
        left -= clock.getAsLong() - since;
        expired = left <= 0;
      }
      if (!expired) {
        boolean more = announce(Duration.ofNanos(left), wait);
        announced = true;
        since = clock.getAsLong();
        expired = !awaitChange(seen, more ? left : 0);
      }
    }
  }

  /** Like {@link #await}, for a wait that reads nothing and so must not hold the program back. */
  <T> @Nullable T awaitUnread(Duration timeout, Wait wait, Look<T> look) {
    inbox.enter();
    try {
      return await(timeout, wait, look);
    } finally {
      inbox.leave();
    }
  }

  private boolean announce(Duration time, Wait wait) {
    inbox.enter();
    try {
      return inbox.closing()
          || (wait == Wait.NEEDED ? transport.awaiting(time) : transport.pausing(time))
          || inbox.closing();
    } catch (ReplayException e) {
      inbox.failed(e);
      return false;
    } finally {
      inbox.leave();
    }
  }

  boolean awaitChange(long seen, long nanos) {
    try {
      return inbox.awaitChange(seen, nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ReplayException(
          ErrorCode.E_IO, "the thread was interrupted while it waited for the program", e);
    }
  }
}
