package dev.ccontrol.replay.pty.internal.process;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Libc;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.pty.internal.posix.PosixSpawn;
import dev.ccontrol.replay.pty.internal.posix.ShellExec;
import dev.ccontrol.replay.pty.internal.posix.Spawn;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * The caller's process group, when a program runs in it to share the caller's terminal. Linux only.
 * Thread-safe.
 *
 * <p>A signal to the group, such as Ctrl-C, reaches the program and its caller alike, and the
 * caller must then not pass it on. To tell it from a signal to the caller alone, the group gets one
 * more member: an idle {@code cat} with all signals blocked, in which they stay visible as pending.
 */
public final class SharedGroup {
  private static final List<Signal> PASSED_ON =
      List.of(Signal.HUP, Signal.INT, Signal.QUIT, Signal.TERM, Signal.USR1, Signal.USR2);
  private static final long REPORT_MILLIS = 500;

  private final int group;
  private final Fd.Pipe idleInput = Fd.pipe();
  private final Set<ProcessHandle> seen = new LinkedHashSet<>();
  private int probe;

  /** Begins to watch a group of this process's session. */
  public SharedGroup(int group) {
    this.group = group;
    startProbe();
  }

  private synchronized void startProbe() {
    var cat = new Exec(ShellExec.tool("cat"), List.of("cat"), Map.of(), null);
    try (Fd nothing = Fd.open("/dev/null", Os.O_RDWR)) {
      Map<Integer, Fd> fds = Map.of(0, idleInput.reader(), 1, nothing, 2, nothing);
      probe = PosixSpawn.start(cat, new Spawn(fds, group, null, null, Set.of(), true));
    } catch (ReplayException groupHasEnded) {
      probe = 0;
    }
  }

  private synchronized void stopProbe() {
    if (probe != 0) {
      Libc.kill(probe, Os.number(Signal.KILL));
      ChildProcess.reap(probe);
      probe = 0;
    }
    notifyAll();
  }

  private boolean pending(List<Signal> signals) {
    Set<Integer> pending = probe == 0 ? Set.of() : ProcessTable.signals(probe, "ShdPnd");
    return signals.stream().anyMatch(signal -> pending.contains(Os.number(signal)));
  }

  /** Returns whether the whole group has had this signal since the last time that was so. */
  synchronized boolean hasHad(Signal signal) {
    boolean had = pending(List.of(signal));
    if (had) {
      stopProbe();
      startProbe();
    }
    return had;
  }

  /**
   * If the group has had a signal, waits briefly until the caller has reported it. A recording then
   * has the signal before the program's answer to it.
   */
  public synchronized void awaitReport() {
    int before = probe;
    if (!pending(PASSED_ON)) {
      return;
    }
    try {
      TimeUnit.MILLISECONDS.timedWait(this, REPORT_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (probe == before) { // The caller ignores that signal, or is dead.
      stopProbe();
      startProbe();
    }
  }

  /** Returns a program and its descendants that still run, also those whose parent has ended. */
  synchronized List<Integer> family(int pid) {
    ProcessHandle.of(pid)
        .ifPresent(
            program -> {
              seen.add(program);
              program.descendants().forEach(seen::add);
            });
    seen.removeIf(process -> !process.isAlive() || ProcessTable.isZombie((int) process.pid()));
    return seen.stream().map(process -> (int) process.pid()).toList();
  }

  /** Ends the extra member. */
  public synchronized void close() {
    stopProbe();
    idleInput.close();
  }
}
