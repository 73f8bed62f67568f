package dev.ccontrol.replay.pty.internal.process;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Libc;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.pty.internal.posix.PidFd;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A child process that leads a session, together with the other processes in that session. One that
 * runs in a {@link SharedGroup} instead is taken together with its descendants.
 *
 * <p>The child is reaped only when nothing is left to signal. Until then its id, which is also its
 * group's and its session's, cannot pass to another process.
 */
public final class ChildProcess {
  private static final int GRACE_MILLIS = 200;
  private static final int KILL_MILLIS = 200;
  private static final int KILL_ROUNDS = 10;
  private static final long EXEC_SLEEP_NANOS = 100_000;
  private static final long STOPPED_SLEEP_NANOS = 50_000_000;
  private static final int P_PID = 1;
  private static final int WEXITED = 4;
  private static final int WNOWAIT = Os.MAC ? 0x20 : 0x1000000;
  private static final int CLD_EXITED = 1;
  private static final int CLD_DUMPED = 3;
  private static final int SI_CODE = 2;
  private static final int SI_STATUS = Os.MAC ? 5 : 6;
  private static final int SIGINFO_INTS = 32;

  private final String name;
  private final Fd.Pipe endNotice = Fd.pipe();
  private final CompletableFuture<Integer> started = new CompletableFuture<>();
  private final CompletableFuture<ExitStatus> ending = new CompletableFuture<>();
  private final Object terminating = new Object();
  private final Thread parent;
  private final @Nullable SharedGroup sharedGroup;
  private volatile @Nullable PidFd wrapped;
  private volatile boolean executing;
  private volatile Runnable cleanUp = () -> {};
  private boolean reaped;
  private boolean givenUp;

  private ChildProcess(Exec exec, @Nullable SharedGroup sharedGroup, IntSupplier spawn) {
    this.sharedGroup = sharedGroup;
    name = exec.toString();
    parent = Threads.daemon("wait", () -> spawnAndWait(spawn));
  }

  /**
   * Runs {@code spawn}, which returns a process id, on a thread that lives as long as that process:
   * Linux sends a parent-death signal when the thread ends, not the JVM.
   */
  public static ChildProcess start(Exec exec, IntSupplier spawn) {
    return start(exec, null, spawn);
  }

  /** Like {@link #start(Exec, IntSupplier)}, for a process that may join its caller's group. */
  public static ChildProcess start(Exec exec, @Nullable SharedGroup group, IntSupplier spawn) {
    OrphanGuard.prepare();
    var child = new ChildProcess(exec, group, spawn);
    try {
      child.parent.start();
      child.started.join();
      return child;
    } catch (CompletionException e) {
      child.endNotice.close();
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  private void spawnAndWait(IntSupplier spawn) {
    try {
      int pid = spawn.getAsInt();
      OrphanGuard.watch(pid);
      started.complete(pid);
    } catch (RuntimeException | Error e) {
      started.completeExceptionally(e);
      return;
    }
    try {
      ending.complete(waitForEnd());
    } catch (ReplayException e) {
      ending.completeExceptionally(e);
    }
    endNotice.writer().write(new byte[1]);
    synchronized (this) {
      if (givenUp) {
        reap();
      }
    }
  }

  private ExitStatus waitForEnd() {
    int[] info = new int[SIGINFO_INTS];
    if (!waitFor(pid(), info, WNOWAIT)) {
      synchronized (this) {
        reaped = true;
      }
      OrphanGuard.forget(pid());
      throw new ReplayException(
          ErrorCode.E_IO,
          "the exit status of "
              + name
              + " is lost: this process ignores SIGCHLD, or other code in it reaps every child");
    }
    if (info[SI_CODE] != CLD_EXITED) {
      return Os.killedBy(info[SI_STATUS]);
    }
    if (info[SI_STATUS] == 127 && ProcessTable.beforeExec(pid())) {
      throw LaunchException.notExecutable(
          "the system refused to run "
              + name
              + "; check that it is built for this machine and that its arguments are not too long");
    }
    ExitStatus own = ExitStatus.exited(info[SI_STATUS] & 0xff);
    PidFd program = wrapped;
    return program == null ? own : program.status().orElse(own);
  }

  /** Waits until a child has ended, and returns false if it has been reaped by other code. */
  private static boolean waitFor(int pid, int[] info, int options) {
    while (true) {
      if (Libc.waitid(P_PID, pid, info, WEXITED | options) < 0) {
        if (Libc.errno() != Os.EINTR) {
          return false;
        }
      } else if (info[SI_CODE] <= CLD_DUMPED) {
        return true;
      } else {
        // macOS reports a stopped child too, and does so again at once for as long as it is
        // stopped.
        LockSupport.parkNanos(STOPPED_SLEEP_NANOS);
      }
    }
  }

  /** Waits for the end of a child that no instance stands for, and reaps it. */
  public static ExitStatus reap(int pid) {
    int[] info = new int[SIGINFO_INTS];
    if (!waitFor(pid, info, 0)) {
      return ExitStatus.exited(ErrorCode.E_IO.exitCode());
    }
    return info[SI_CODE] == CLD_EXITED
        ? ExitStatus.exited(info[SI_STATUS] & 0xff)
        : Os.killedBy(info[SI_STATUS]);
  }

  /** Returns the child's own id. */
  public int pid() {
    return started.join();
  }

  /**
   * Declares that the child only wraps the real program, which leads a session of its own and
   * cannot outlive the child. Signals then go to that program, and its ending is the one reported.
   */
  public void wraps(int programPid) {
    wrapped = new PidFd(programPid);
  }

  /** Returns the program's id, which is also its group's and its session's. */
  int programPid() {
    PidFd program = wrapped;
    return program == null ? pid() : program.pid();
  }

  /** Sets an action to run when the child has ended and is released. It may run more than once. */
  public void afterEnd(Runnable action) {
    cleanUp = action;
  }

  boolean isWrapper() {
    return wrapped != null;
  }

  /** Returns whether the child has ended. */
  public boolean ended() {
    return ending.isDone();
  }

  /** Returns a descriptor that is readable from the moment the child has ended. */
  Fd endNotice() {
    return endNotice.reader();
  }

  /** Returns how the child ended, or throws why that is not known. */
  ExitStatus status() {
    if (!ended()) {
      throw new ReplayException(
          ErrorCode.E_IO,
          name
              + " (process "
              + pid()
              + ") outlived SIGKILL; it may run as another user, who must end it");
    }
    try {
      return ending.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof ReplayException failure ? failure : e;
    }
  }

  /**
   * Waits until the child has called exec, since a signal or a Ctrl-C before that would be lost.
   * This polls, but nearly always succeeds at once.
   */
  void awaitExec() {
    while (!executing
        && !ended()
        && (ProcessTable.beforeExec(pid())
            || (sharedGroup == null && Libc.getsid(pid()) != pid()))) {
      LockSupport.parkNanos(EXEC_SLEEP_NANOS);
    }
    executing = true;
  }

  /** Signals the program's process group. */
  synchronized void signal(Signal signal) {
    if (sharedGroup != null) {
      if (!sharedGroup.hasHad(signal)) {
        signalSession(List.of(signal));
      }
    } else if (addressable()) {
      Libc.kill(-programPid(), Os.number(signal));
    }
  }

  /** Returns the program and those of its processes that have not ended. */
  List<Integer> programs() {
    return members(programPid());
  }

  private List<Integer> members(int leader) {
    return sharedGroup == null ? ProcessTable.session(leader) : sharedGroup.family(leader);
  }

  private boolean addressable() {
    PidFd program = wrapped;
    return !reaped && (program == null || program.signal(0));
  }

  /** Signals the program's group, and the other groups that job control made in its session. */
  synchronized void signalSession(List<Signal> signals) {
    if (addressable()) {
      signalSession(programPid(), signals);
    }
  }

  private void signalSession(int session, List<Signal> signals) {
    if (sharedGroup != null) {
      members(session).forEach(pid -> signals.forEach(signal -> Libc.kill(pid, Os.number(signal))));
      return;
    }
    signals.forEach(signal -> Libc.kill(-session, Os.number(signal)));
    for (int member : ProcessTable.session(session)) {
      try (var process = new PidFd(member)) {
        if (Libc.getsid(member) == session && Libc.getpgid(member) != session) {
          signals.forEach(signal -> process.signal(Os.number(signal)));
        }
      }
    }
  }

  /**
   * Ends the whole session, by these signals or after a short grace by SIGKILL, and then releases
   * the child.
   */
  public void terminate(List<Signal> request) {
    synchronized (terminating) {
      if (!released()) {
        signalSession(request);
        boolean gone = awaitGone(GRACE_MILLIS);
        for (int round = 0; !gone && round < KILL_ROUNDS; round++) {
          kill();
          gone = awaitGone(KILL_MILLIS);
        }
      }
      release();
    }
  }

  private synchronized void kill() {
    if (!reaped) {
      Libc.kill(pid(), Os.number(Signal.KILL)); // it has no group yet just after the fork
      signalSession(pid(), List.of(Signal.KILL));
    }
  }

  private boolean awaitGone(int millis) {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    if (!Threads.join(parent, millis)) {
      return false;
    }
    while (!released()) {
      List<Integer> left = members(pid());
      if (left.isEmpty()) {
        break;
      }
      long remaining = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
      if (remaining <= 0) {
        return false;
      }
      try (var process = new PidFd(left.get(0))) {
        process.awaitEnd((int) remaining);
      }
    }
    return true;
  }

  /** Releases the child if it has ended and left nothing running, and returns whether it did. */
  boolean releaseIfGone() {
    boolean gone = ended() && members(pid()).isEmpty();
    if (gone) {
      release();
    }
    return gone;
  }

  private synchronized boolean released() {
    return reaped || givenUp;
  }

  /** Closes our descriptors and has the child reaped, without signalling what still runs. */
  void release() {
    synchronized (this) {
      givenUp = true;
      if (ended()) {
        reap();
      }
    }
    if (ended()) {
      Threads.join(parent, KILL_MILLIS);
      cleanUp.run();
    }
    endNotice.writer().write(new byte[1]);
    endNotice.close();
    PidFd program = wrapped;
    if (program != null) {
      program.close();
    }
  }

  private void reap() {
    if (!reaped) {
      reaped = true;
      OrphanGuard.forget(pid());
      reap(pid());
    }
  }
}
