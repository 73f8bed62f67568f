package dev.ccontrol.replay.internal.scenario;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.scenario.policy.BudgetErrors;
import dev.ccontrol.replay.internal.scenario.policy.BudgetedTransport;
import dev.ccontrol.replay.internal.session.SessionClock;
import dev.ccontrol.replay.internal.session.SessionCore;
import dev.ccontrol.replay.internal.session.SteppedClock;
import dev.ccontrol.replay.internal.session.WaitKind;
import dev.ccontrol.replay.internal.transport.StreamControl;
import dev.ccontrol.replay.internal.transport.TransportWrapper;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.spi.LocalProcess;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A session under a policy's budgets. Deadlines are times of its {@link SteppedClock}. Every input
 * and wait throws once the run cannot go on.
 */
final class RunningProgram {
  /** Output with shorter pauses than this counts as one drawing. */
  private static final Duration PAUSE = Duration.ofMillis(50);

  /** No event tells that a program has begun to wait, so it is checked at growing intervals. */
  private static final long FIRST_CHECK_NANOS = 200_000;

  private static final long LAST_CHECK_NANOS = 10_000_000;

  private final SteppedClock clock;
  private final Budgets budgets;
  private final boolean strictUtf8;
  private final Consumer<Supplier<Screen>> onDrawn;
  private final SessionCore session;
  private @Nullable BudgetedTransport transport;
  private boolean killed;
  private BooleanSupplier mustGiveWay = () -> false;

  RunningProgram(
      Launch launch,
      TransportFactory factory,
      SteppedClock clock,
      Budgets budgets,
      boolean strictUtf8,
      Consumer<Supplier<Screen>> onDrawn) {
    this.clock = clock;
    this.budgets = budgets;
    this.strictUtf8 = strictUtf8;
    this.onDrawn = onDrawn;
    TransportFactory budgeted =
        (same, listener) -> transport = BudgetedTransport.open(factory, same, listener, budgets);
    // Only the budget limits the output. No expect will read it, so the queue need not keep it.
    this.session = new SessionCore(launch, budgeted, clock, Integer.MAX_VALUE);
    session.queue().giveUpOutput();
    try {
      session.screen(); // A tape of another size must be refused before the first step.
    } catch (ReplayException e) {
      session.close();
      throw e;
    }
  }

  /** Returns the session for reading it. Inputs and waits must go through this class. */
  SessionCore session() {
    return session;
  }

  SteppedClock clock() {
    return clock;
  }

  long millis() {
    return TimeUnit.NANOSECONDS.toMillis(clock.now());
  }

  long deadlineAfter(Duration duration) {
    return clock.now() + SessionClock.nanos(duration);
  }

  boolean ended() {
    return session.exit() != null;
  }

  /** Sends an input, which is {@code E_PROCESS_EXIT} if the program has ended. */
  void send(Consumer<SessionCore> input) {
    catchUp();
    if (ended()) {
      throw new ReplayException(
          ErrorCode.E_PROCESS_EXIT,
          "the program had ended with " + session.exit() + " before this input");
    }
    deliver(input);
  }

  /** Sends a signal, unless the program has ended. */
  void signal(Signal signal) {
    catchUp();
    if (!ended()) {
      killed |= signal == Signal.KILL;
      deliver(program -> program.signal(signal));
    }
  }

  private void deliver(Consumer<SessionCore> input) {
    try {
      input.accept(session);
    } catch (ReplayException e) {
      catchUp(); // If a budget ended a blocked write, the budget is the better reason.
      throw session.fail(e);
    }
  }

  /** Draws all output that has arrived. On a tape, it came before the next input. */
  void catchUp() {
    clock.releaseAll();
    requireUsable();
  }

  void requireUsable() {
    ReplayException failure = failure();
    if (failure != null) {
      throw failure;
    }
    if (clock.isPastLimit()) {
      throw session.fail(BudgetErrors.overRuntime(budgets));
    }
  }

  /** Returns why the run cannot go on, or null. */
  @Nullable ReplayException failure() {
    String malformed = strictUtf8 ? session.terminal().malformedBytes() : null;
    return malformed == null
        ? session.failure()
        : session.fail(
            new ReplayException(
                ErrorCode.E_TERMINAL_PARSE,
                "the program wrote bytes that are not UTF-8 ("
                    + malformed
                    + "); without --strict-utf8 they are shown as U+FFFD"));
  }

  /** Returns whether a test came to hold before the deadline and the program's end. */
  boolean awaitUntil(BooleanSupplier test, long deadline, WaitKind kind) {
    boolean held = session.awaitUntil(() -> poll(test::getAsBoolean), timeUntil(deadline), kind);
    onDrawn.accept(session::screen);
    return held;
  }

  /** Waits for one piece of output or the program's end, and returns whether either came. */
  boolean awaitEvent(long deadline, WaitKind kind) {
    long bytes = session.outputBytes();
    boolean ended = ended();
    return awaitUntil(() -> session.outputBytes() != bytes || ended() != ended, deadline, kind);
  }

  /** Lets the program run until the deadline or its end. */
  void watchUntil(long deadline, WaitKind kind) {
    awaitUntil(() -> false, deadline, kind);
  }

  /** Returns whether the program came to wait for input in time, or exited with 0. */
  boolean awaitReady(long deadline) {
    for (long pause = FIRST_CHECK_NANOS; ; pause = Math.min(pause + pause / 2, LAST_CHECK_NANOS)) {
      watchUntil(Math.min(deadline, clock.now() + pause), WaitKind.OPTIONAL);
      ExitStatus exit = session.exit();
      if (exit != null) {
        return exit.success();
      }
      boolean ready = isReady() && !clock.holdsEvents();
      if (ready || clock.now() >= deadline) {
        session.waits().foundReady(ready);
        return ready;
      }
    }
  }

  private boolean isReady() {
    Transport program = requireNonNull(transport);
    StreamControl tape = StreamControl.of(program);
    return TransportWrapper.processOf(program)
        .map(LocalProcess::isReady)
        .or(session.waits()::readiness)
        .orElseGet(() -> !tape.isCut() && !tape.hangs());
  }

  /** Waits until the output pauses, but not past the deadline. */
  void awaitPause(long deadline) {
    awaitQuiet(session::outputBytes, PAUSE, deadline);
  }

  /** Returns whether a counter stayed the same for this long, or the program ended, in time. */
  boolean awaitQuiet(LongSupplier counter, Duration quiet, long deadline) {
    boolean held =
        session.awaitQuiet(
            () -> poll(counter::getAsLong), quiet, timeUntil(deadline), Duration.ZERO);
    onDrawn.accept(session::screen);
    return held;
  }

  /**
   * Runs a wait, and returns false if it was broken off because the test came to hold. Whoever
   * changes the test's outcome must wake the session's queue.
   */
  boolean awaitUnless(BooleanSupplier test, Runnable wait) {
    mustGiveWay = test;
    try {
      wait.run();
      return true;
    } catch (GaveWay e) {
      return false;
    } finally {
      mustGiveWay = () -> false;
    }
  }

  private static final class GaveWay extends RuntimeException {}

  /** Runs after each event of a wait. A live view skips the screens that are already outdated. */
  private <T> T poll(Supplier<T> reading) {
    requireUsable();
    if (mustGiveWay.getAsBoolean()) {
      throw new GaveWay();
    }
    if (!clock.holdsEvents()) {
      onDrawn.accept(session::screen);
    }
    return reading.get();
  }

  private Duration timeUntil(long deadline) {
    return Duration.ofNanos(Math.max(0, deadline - clock.now()));
  }

  /** Ends the program if it still runs, and saves its recording. What it wrote by then is kept. */
  void stop() {
    clock.releaseAll();
    killed |= !ended();
    session.close();
  }

  /** Returns whether the program had to be killed. */
  boolean killed() {
    return killed;
  }

  /** Returns how the program ended, even if that was after a failure or by {@link #stop}. */
  @Nullable ExitStatus finalExit() {
    return requireNonNull(transport).exit();
  }
}
