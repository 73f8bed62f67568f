package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.stub.LoggedCall;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Accepts calls from shim scripts, and serves each on the thread of the slot that it took. */
final class CallServer {
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(30);
  private static final Duration LAST_SCRIPTS_TIMEOUT = Duration.ofMillis(500);

  private final CallScopes scopes;
  private final ShimOptions options;
  private final ShimFolder folder;
  private final Path processes;
  private final CallerTerminals terminals;
  private final CallEnvironments environments;
  private final SlotPool slots;
  private final Set<Replay> loggingScopes = ConcurrentHashMap.newKeySet();
  private final Set<ShimCall> calls = new HashSet<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            var thread = new Thread(task, "ccontrol-shim");
            thread.setDaemon(true);
            return thread;
          });
  private boolean closed;
  private long accepted;

  /** The scripts that still run, including those whose call has been answered. */
  private int scripts;

  private CallServer(
      CallScopes scopes, ShimOptions options, ShimFolder folder, PosixTools tools, Path processes) {
    this.scopes = scopes;
    this.options = options;
    this.folder = folder;
    this.processes = processes;
    this.terminals = new CallerTerminals(tools.find("stty"));
    this.environments = new CallEnvironments(options.environment(), folder.bin(), scopes);
    this.slots = new SlotPool(folder, threads, this::serve, scopes.run()::discard);
  }

  static CallServer open(
      CallScopes scopes, ShimOptions options, ShimFolder folder, PosixTools tools, Path processes) {
    var server = new CallServer(scopes, options, folder, tools, processes);
    try {
      server.slots.start();
      return server;
    } catch (IOException e) {
      server.close();
      throw new ReplayException(
          ErrorCode.E_IO, "cannot make FIFOs in " + folder.resolve("slots") + ": " + e, e);
    }
  }

  /** Serves one script, and returns whether its slot can serve another. */
  private boolean serve(Slot.Connection connection) {
    ShimProcess shim;
    try {
      shim = new ShimProcess(connection, folder, processes, threads);
    } catch (IOException killedMeanwhile) {
      connection.orders().close();
      connection.reports().readToEnd();
      return connection.reports().isOpen();
    }
    var call = new ShimCall(shim, scopes, options, environments, terminals);
    try (shim) {
      if (accept(call)) {
        call.serve(loggingScopes::add);
      }
    } finally {
      forget(call);
    }
    try {
      return shim.awaitEnd();
    } finally {
      scriptEnded();
    }
  }

  private synchronized boolean accept(ShimCall call) {
    scripts++;
    if (!closed) {
      calls.add(call);
      accepted++;
    }
    return !closed;
  }

  private synchronized void forget(ShimCall call) {
    calls.remove(call);
    notifyAll();
  }

  private synchronized void scriptEnded() {
    scripts--;
    notifyAll();
  }

  synchronized List<ShimCall> running() {
    return List.copyOf(calls);
  }

  /** Returns the calls of all the scopes that shims have called in. */
  List<LoggedCall> log() {
    return loggingScopes.stream()
        .flatMap(scope -> scope.calls().stream())
        .sorted(Comparator.comparingLong(LoggedCall::sequence))
        .toList();
  }

  /** Returns how many calls have been accepted so far. */
  synchronized long accepted() {
    return accepted;
  }

  synchronized boolean closed() {
    return closed;
  }

  /**
   * Stops accepting calls and kills those that still run. If there are any, the replay is
   * discarded, since a tape of a killed call would be wrong.
   */
  void close() {
    List<ShimCall> running;
    synchronized (this) {
      closed = true;
      running = List.copyOf(calls);
    }
    if (!running.isEmpty()) {
      scopes.run().discard();
    }
    running.forEach(ShimCall::kill);
    // A script reads its answer from the folder, which is removed next.
    await(() -> scripts == 0, LAST_SCRIPTS_TIMEOUT);
    slots.close();
    await(calls::isEmpty, CLOSE_TIMEOUT);
    threads.shutdown();
  }

  private synchronized void await(BooleanSupplier condition, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    try {
      while (!condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
