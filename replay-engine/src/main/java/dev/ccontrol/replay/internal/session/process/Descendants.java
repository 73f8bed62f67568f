package dev.ccontrol.replay.internal.session.process;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The descendants of a process that is being recorded. Thread-safe.
 *
 * <p>Code that kills a tree signals the descendants first, and the parent next. If the parent ended
 * in between, the tape would show a program that ends by itself, and its replay would not wait to
 * be killed. So signals to descendants are held until the parent has had its own, or for a moment.
 */
final class Descendants {
  private static final long HOLD_MILLIS = 250;

  private final Queue<Runnable> heldSignals = new ConcurrentLinkedQueue<>();

  ProcessHandle wrap(ProcessHandle real) {
    return new Handle(real);
  }

  void sendHeldSignals() {
    for (Runnable signal = heldSignals.poll(); signal != null; signal = heldSignals.poll()) {
      signal.run();
    }
  }

  private final class Handle implements ProcessHandle {
    private final ProcessHandle real;

    Handle(ProcessHandle real) {
      this.real = real;
    }

    private boolean hold(Runnable signal) {
      heldSignals.add(signal);
      CompletableFuture.delayedExecutor(HOLD_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
          .execute(Descendants.this::sendHeldSignals);
      return real.isAlive();
    }

    @Override
    public boolean destroy() {
      return hold(real::destroy);
    }

    @Override
    public boolean destroyForcibly() {
      return hold(real::destroyForcibly);
    }

    @Override
    public long pid() {
      return real.pid();
    }

    @Override
    public Optional<ProcessHandle> parent() {
      return real.parent();
    }

    @Override
    public Stream<ProcessHandle> children() {
      return real.children().map(Descendants.this::wrap);
    }

    @Override
    public Stream<ProcessHandle> descendants() {
      return real.descendants().map(Descendants.this::wrap);
    }

    @Override
    public Info info() {
      return real.info();
    }

    @Override
    public CompletableFuture<ProcessHandle> onExit() {
      return real.onExit();
    }

    @Override
    public boolean supportsNormalTermination() {
      return real.supportsNormalTermination();
    }

    @Override
    public boolean isAlive() {
      return real.isAlive();
    }

    @Override
    public int compareTo(ProcessHandle other) {
      return Long.compare(pid(), other.pid());
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Handle handle && handle.real.equals(real);
    }

    @Override
    public int hashCode() {
      return real.hashCode();
    }

    @Override
    public String toString() {
      return real.toString();
    }
  }
}
