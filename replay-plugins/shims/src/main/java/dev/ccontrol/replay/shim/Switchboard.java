package dev.ccontrol.replay.shim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.Replay;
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

/** Listens to the bell, and answers each stand-in that rings on a thread of its own. */
final class Switchboard {
  private static final int CLOSE_PATIENCE_SECONDS = 30;

  private final Replay replay;
  private final ShimOptions options;
  private final ShimFolder folder;
  private final Path processes;
  private final Terminals terminals;
  private final Fifo bell;
  private final Fifo life;
  private final Set<ShimCall> calls = new HashSet<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            var thread = new Thread(task, "ccontrol-shim");
            thread.setDaemon(true);
            return thread;
          });
  private boolean closed;

  private Switchboard(
      Replay replay, ShimOptions options, ShimFolder folder, Tools tools, Path processes)
      throws IOException {
    this.replay = replay;
    this.options = options;
    this.folder = folder;
    this.processes = processes;
    this.terminals = new Terminals(tools.find("stty"));
    this.bell = Fifo.both(folder.bell());
    this.life = Fifo.both(folder.life());
  }

  static Switchboard open(
      Replay replay, ShimOptions options, ShimFolder folder, Tools tools, Path processes) {
    try {
      var switchboard = new Switchboard(replay, options, folder, tools, processes);
      switchboard.threads.execute(switchboard::listen);
      return switchboard;
    } catch (IOException e) {
      throw new ReplayException(ErrorCode.E_IO, "cannot listen at " + folder.bell() + ": " + e, e);
    }
  }

  private void listen() {
    new BufferedReader(new InputStreamReader(bell.stream(), UTF_8))
        .lines()
        .filter(Pattern.compile("\\d{1,18}").asMatchPredicate())
        .forEach(pid -> answer(Long.parseLong(pid)));
  }

  private synchronized void answer(long pid) {
    if (closed) {
      return;
    }
    StandIn standIn;
    try {
      standIn = new StandIn(pid, folder, processes);
    } catch (IOException e) {
      // That stand-in cannot be told. Ending the lifeline fails it, and all later ones.
      replay.discard();
      life.close();
      bell.close();
      return;
    }
    var call = new ShimCall(standIn, replay, options, folder.bin(), terminals);
    calls.add(call);
    threads.execute(
        () -> {
          try (standIn) {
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

  /** Returns when the calls have ended, so that their recordings are with the replay. */
  void close() {
    List<ShimCall> running;
    synchronized (this) {
      closed = true;
      running = List.copyOf(calls);
    }
    bell.close();
    life.close();
    running.forEach(ShimCall::hangUp);
    awaitCalls();
    threads.shutdown();
  }

  private synchronized void awaitCalls() {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(CLOSE_PATIENCE_SECONDS);
    try {
      while (!calls.isEmpty() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
