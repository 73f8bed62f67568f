package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.stub.LoggedCall;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The calls of one scope, in the order in which they began. Thread-safe. */
public final class CallLog {
  /**
   * A scope without a name may serve for the life of a program, so its log must not grow for ever.
   */
  private static final int MOST_WITHOUT_NAME = 1000;

  private static final AtomicLong SEQUENCE = new AtomicLong();

  private final Deque<CallObserver> calls = new ArrayDeque<>();
  private boolean overflowed;

  /** The calls of a named scope whose secrets {@link #learnSecrets} has yet to learn. */
  private final Queue<CallObserver> unlearned = new ConcurrentLinkedQueue<>();

  /** Logs a call, opens it, and returns a transport that goes on logging what becomes of it. */
  public Transport open(
      Call call,
      boolean stubbed,
      TransportListener listener,
      Function<TransportListener, Transport> opener) {
    CallObserver observer;
    synchronized (this) {
      observer = new CallObserver(SEQUENCE.incrementAndGet(), call, stubbed);
      overflowed |= call.scope() == null && calls.size() == MOST_WITHOUT_NAME;
      if (overflowed) {
        calls.clear();
      } else {
        calls.add(observer);
      }
    }
    if (call.scope() != null) {
      unlearned.add(observer);
    }
    return observer.open(listener, opener);
  }

  /**
   * Has the secrets in the calls so far learned, which takes time and is put off until it matters.
   *
   * @param ofStubs learns those that stubs were given; the others go to the calls' scope
   */
  public void learnSecrets(Supplier<Secrets> ofStubs) {
    unlearned.removeIf(observer -> observer.learnSecrets(ofStubs));
  }

  /**
   * Returns the calls as they stand now.
   *
   * @param learnFromOtherScopes adds the secrets of other scopes to those that are masked
   * @throws ReplayException if there have been more than the log keeps
   */
  public List<LoggedCall> calls(Consumer<Secrets> learnFromOtherScopes) {
    List<CallSnapshot.State> states = states();
    LogMasker masker = maskerOf(states, learnFromOtherScopes);
    return states.stream().<LoggedCall>map(state -> new CallSnapshot(state, masker)).toList();
  }

  /**
   * Returns a verifier of the calls as they stand now.
   *
   * @param imagined makes a call that is never started, with a copy of the scope's secrets
   */
  public CallVerifier verifier(
      Consumer<Secrets> learnFromOtherScopes, Function<Launch, Call> imagined) {
    List<CallSnapshot.State> states = states();
    return new CallVerifier(states, maskerOf(states, learnFromOtherScopes), imagined);
  }

  private static LogMasker maskerOf(
      List<CallSnapshot.State> states, Consumer<Secrets> learnFromOtherScopes) {
    return new LogMasker(
        states.stream().map(CallSnapshot.State::entry).toList(), learnFromOtherScopes);
  }

  private List<CallSnapshot.State> states() {
    List<CallObserver> observers;
    synchronized (this) {
      if (overflowed) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG,
            "outside a scope the call log keeps only "
                + MOST_WITHOUT_NAME
                + " calls, and more were made. Make them in a scope (Replay.openScope).");
      }
      observers = List.copyOf(calls);
    }
    return observers.stream().map(CallObserver::state).toList();
  }
}
