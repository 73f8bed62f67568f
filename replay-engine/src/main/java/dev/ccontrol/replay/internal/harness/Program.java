package dev.ccontrol.replay.internal.harness;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.policy.BudgetedTransport;
import dev.ccontrol.replay.internal.policy.RunFailure;
import dev.ccontrol.replay.internal.terminal.Keys;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.scenario.RunListener;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.TransportFactory;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A running program, real or replayed, as a run handles it. Deadlines are times of its {@link
 * Timeline}.
 */
final class Program {
  /** Output with shorter gaps than this is taken as one drawing. */
  private static final long QUIET = TimeUnit.MILLISECONDS.toNanos(50);

  private static final long MAX_DRIFT = TimeUnit.MILLISECONDS.toNanos(500);

  /** Why time is spent, which tells a replay whether half-sent input is a miss. */
  enum Wait {
    FOR_AN_ANSWER,
    JUST_WATCHING
  }

  private final Timeline timeline;
  private final Budgets budgets;
  private final Runnable drawn;
  private final BudgetedTransport transport;
  private final Witness witness;
  private boolean killed;

  Program(
      Launch launch,
      TransportFactory factory,
      Timeline timeline,
      Budgets budgets,
      boolean strictUtf8,
      RunListener listener) {
    this.timeline = timeline;
    this.budgets = budgets;
    BudgetedTransport opened =
        timeline.send(
            () -> {
              BudgetedTransport started =
                  BudgetedTransport.open(factory, launch, timeline, budgets);
              try {
                started.screenInUse();
              } catch (ReplayException e) {
                started.close();
                throw e;
              }
              return started;
            });
    Witness seen = new Witness(requireNonNull(launch.terminal()), opened::reply, strictUtf8);
    this.transport = opened;
    this.witness = seen;
    this.drawn = () -> listener.drawn(seen.terminal()::screen);
  }

  Witness witness() {
    return witness;
  }

  Screen screen() {
    return witness.terminal().screen();
  }

  long now() {
    return timeline.now();
  }

  long millis() {
    return TimeUnit.NANOSECONDS.toMillis(now());
  }

  long after(Duration duration) {
    return now() + Timeline.span(duration);
  }

  boolean ended() {
    return witness.exit() != null;
  }

  boolean killed() {
    return killed;
  }

  void press(String key) {
    send(() -> transport.write(Keys.encode(key, witness.terminal().keyModes())));
  }

  void type(String text) {
    send(() -> transport.write(Bytes.utf8(text)));
  }

  void resize(TerminalSize size) {
    send(
        () -> {
          transport.resize(size);
          witness.terminal().resize(size);
        });
  }

  /** Sends a signal, unless the program has ended. */
  void signal(Signal signal) {
    catchUp();
    if (!ended()) {
      killed |= signal == Signal.KILL;
      deliver(() -> transport.signal(signal));
    }
  }

  private void send(Runnable input) {
    catchUp();
    if (ended()) {
      throw new RunFailure(
          ErrorCode.E_PROCESS_EXIT,
          "the program had ended with " + witness.exit() + " before this input",
          Map.of());
    }
    deliver(input);
  }

  private void deliver(Runnable input) {
    try {
      timeline.send(
          () -> {
            input.run();
            return true;
          });
    } catch (ReplayException e) {
      catchUp(); // A budget that ended a blocked write is the better reason.
      throw witness.fail(e);
    }
  }

  private void catchUp() {
    timeline.backlog().forEach(witness::see);
    check();
  }

  /** Throws if the run cannot go on. */
  void check() {
    if (now() > Timeline.span(budgets.maxRuntime())) {
      throw witness.fail(RunFailure.overRuntime(budgets));
    }
    ReplayException failure = witness.failure();
    if (failure != null) {
      throw failure;
    }
  }

  /**
   * Takes one piece of output, or the end. Returns false if nothing came by the deadline, or can
   * come.
   */
  boolean read(long deadline, Wait why) {
    check();
    if (ended()) {
      return false;
    }
    Timeline.Happening next;
    try {
      long end = Timeline.span(budgets.maxRuntime()) + 1;
      // A replay reaches a step a little sooner than its recording did, so it has a little more of
      // the budget left. That must not pass for waiting longer than the tape.
      long slack = deadline < end ? 0 : Math.min(end / 10, MAX_DRIFT);
      next =
          timeline.next(
              Math.min(deadline, end),
              left -> announce(left.minusNanos(Math.min(slack, left.toNanos())), why));
    } catch (ReplayException e) {
      throw witness.fail(e);
    }
    if (next != null) {
      witness.see(next);
    }
    if (next == null || !timeline.hasBacklog()) {
      drawn.run();
    }
    check();
    return next != null;
  }

  private boolean announce(Duration wait, Wait why) {
    return why == Wait.FOR_AN_ANSWER ? transport.awaiting(wait) : transport.pausing(wait);
  }

  /** Reads until the deadline or the program's end. */
  void readUntil(long deadline, Wait why) {
    boolean more = true;
    while (more) {
      more = read(deadline, why);
    }
  }

  /** Reads until the output pauses, but not past the deadline. */
  void settle(long deadline) {
    boolean more = true;
    while (more) {
      more = read(Math.min(deadline, now() + QUIET), Wait.JUST_WATCHING);
    }
  }

  /** Lets the output be drawn on the transport's thread until {@link #attend}. */
  void leave() {
    timeline.leave(witness::see);
  }

  void attend() {
    timeline.attend();
  }

  /** Ends the program if it still runs, and saves its recording. What it wrote by then is kept. */
  void stop() {
    timeline.backlog().forEach(witness::see);
    killed |= !ended();
    transport.close();
  }

  /** Returns how the program ended, by itself or not. */
  @Nullable ExitStatus exit() {
    return transport.exit();
  }
}
