package dev.ccontrol.replay.shim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * Accepts calls from shim scripts, and serves each on a thread of its own. A script announces
 * itself by writing its process id to a FIFO.
 */
final class CallServer {
  private static final int CLOSE_TIMEOUT_SECONDS = 30;

  private final CallScopes scopes;
  private final ShimOptions options;
  private final ShimFolder folder;
  private final Path processes;
  private final CallerTerminals terminals;
  private final Fifo announcements;
  private final Fifo lifeline;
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

  private CallServer(
      CallScopes scopes, ShimOptions options, ShimFolder folder, PosixTools tools, Path processes)
      throws IOException {
    this.scopes = scopes;
    this.options = options;
    this.folder = folder;
    this.processes = processes;
    this.terminals = new CallerTerminals(tools.find("stty"));
    this.announcements = Fifo.both(folder.announcements());
    this.lifeline = Fifo.both(folder.lifeline());
  }

  static CallServer open(
      CallScopes scopes, ShimOptions options, ShimFolder folder, PosixTools tools, Path processes) {
    try {
      var server = new CallServer(scopes, options, folder, tools, processes);
      server.threads.execute(server::listen);
      return server;
    } catch (IOException e) {
      throw new ReplayException(
          ErrorCode.E_IO, "cannot listen at " + folder.announcements() + ": " + e, e);
    }
  }

  private void listen() {
    new BufferedReader(new InputStreamReader(announcements.stream(), UTF_8))
        .lines()
        .filter(Pattern.compile("\\d{1,18}").asMatchPredicate())
        .forEach(pid -> answer(Long.parseLong(pid)));
  }

  private synchronized void answer(long pid) {
    if (closed) {
      return;
    }
    ShimProcess shim;
    try {
      shim = new ShimProcess(pid, folder, processes);
    } catch (IOException e) {
      // This shim cannot be sent an error. Closing the FIFOs fails it, and all later ones.
      scopes.run().discard();
      lifeline.close();
      announcements.close();
      return;
    }
    var call = new ShimCall(shim, scopes, options, folder.bin(), terminals);
    calls.add(call);
    accepted++;
    threads.execute(
        () -> {
          try (shim) {
            call.serve(threads);
          } finally {
            forget(call);
          }
        });
  }

  private synchronized void forget(ShimCall call) {
    calls.remove(call);
    notifyAll();
  }

  synchronized List<ShimCall> running() {
    return List.copyOf(calls);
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
    announcements.close();
    lifeline.close();
    running.forEach(ShimCall::kill);
    awaitCalls();
    threads.shutdown();
  }

  private synchronized void awaitCalls() {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(CLOSE_TIMEOUT_SECONDS);
    try {
      while (!calls.isEmpty() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
