package dev.ccontrol.replay.spi.agent;

import dev.ccontrol.replay.spi.agent.JdkHooks.Hook;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/**
 * Knows whom each thread works for: the owner that is bound to it, or else the owner of the thread
 * that started it. A pool makes its threads for whoever comes first and then serves all, so a
 * pool's thread keeps its owner only while nobody else has given that pool a task. Thread-safe.
 */
final class ThreadOwners {
  private static final String POOL = "java.util.concurrent.ThreadPoolExecutor";

  private static final InheritableThreadLocal<@Nullable Binding> BINDING =
      new InheritableThreadLocal<>() {
        @Override
        protected @Nullable Binding childValue(@Nullable Binding parents) {
          // Before the hooks are in place, a pool's thread cannot be told from any other.
          StartOwner owner = installed ? current() : null;
          return owner == null ? null : new Binding(owner, true, null);
        }
      };

  /** On a pool's thread, who has used that pool. */
  private static final ThreadLocal<@Nullable PoolUsers> WORKS_IN = new ThreadLocal<>();

  private static final Map<Object, PoolUsers> POOLS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static volatile boolean installed;

  private ThreadOwners() {}

  private static final class Binding {
    final StartOwner owner;
    final boolean inherited;
    final @Nullable Binding previous;
    volatile boolean released;

    Binding(StartOwner owner, boolean inherited, @Nullable Binding previous) {
      this.owner = owner;
      this.inherited = inherited;
      this.previous = previous;
    }
  }

  private static final class PoolUsers {
    final @Nullable StartOwner first;
    volatile boolean others;

    PoolUsers(@Nullable StartOwner first) {
      this.first = first;
    }
  }

  static synchronized void install() {
    if (!installed) {
      JdkHooks.install(
          List.of(
              new Hook(POOL, "execute", "(Ljava/lang/Runnable;)V", ThreadOwners::taskGiven),
              new Hook(
                  "java.util.concurrent.ScheduledThreadPoolExecutor",
                  "delayedExecute",
                  "(Ljava/util/concurrent/RunnableScheduledFuture;)V",
                  ThreadOwners::taskGiven),
              new Hook(
                  POOL,
                  "runWorker",
                  "(Ljava/util/concurrent/ThreadPoolExecutor$Worker;)V",
                  ThreadOwners::workerStarted)));
      installed = true;
    }
  }

  private static @Nullable Object taskGiven(Object pool) {
    // The scheduler of virtual threads uses a pool for its timers, and must never wait for a lock.
    if (!Thread.currentThread().getClass().getName().equals("jdk.internal.misc.CarrierThread")) {
      PoolUsers users = usersOf(pool);
      if (users.first != current()) {
        users.others = true;
      }
    }
    return null;
  }

  private static @Nullable Object workerStarted(Object pool) {
    WORKS_IN.set(usersOf(pool));
    return null;
  }

  private static PoolUsers usersOf(Object pool) {
    return POOLS.computeIfAbsent(pool, unseen -> new PoolUsers(current()));
  }

  /** Returns what ends the binding, which any thread may run. */
  static Runnable bind(StartOwner owner) {
    var binding = new Binding(owner, false, binding());
    BINDING.set(binding);
    return () -> binding.released = true;
  }

  private static @Nullable Binding binding() {
    Binding binding = BINDING.get();
    while (binding != null && binding.released) {
      binding = binding.previous;
      BINDING.set(binding);
    }
    return binding;
  }

  /**
   * Returns whether the calling thread runs its owner's own code, and was not merely started by it.
   */
  static boolean isBound() {
    Binding binding = binding();
    return binding != null && !binding.inherited;
  }

  /** Returns the calling thread's owner, which may have ended; null if the thread is shared. */
  static @Nullable StartOwner current() {
    Binding binding = binding();
    if (binding == null) {
      return null;
    }
    PoolUsers users = WORKS_IN.get();
    boolean shared =
        Thread.currentThread() instanceof ForkJoinWorkerThread
            || (users != null && (users.others || users.first != binding.owner));
    return binding.inherited && shared ? null : binding.owner;
  }
}
