package dev.ccontrol.replay.pty.internal.caller;

import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Libc;
import dev.ccontrol.replay.pty.internal.posix.NativeFailure;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.pty.internal.posix.PosixSpawn;
import dev.ccontrol.replay.pty.internal.posix.Spawn;
import dev.ccontrol.replay.pty.internal.process.ChildProcess;
import dev.ccontrol.replay.pty.internal.process.ExecResolver;
import dev.ccontrol.replay.pty.internal.process.Threads;
import dev.ccontrol.replay.text.OsText;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/**
 * A child that has this process's streams, descriptors and group. A {@code ProcessBuilder} would
 * close its other descriptors, reset signals that the JVM handles, and change bytes that are not
 * text.
 */
final class UnrecordedProcess extends Process {
  /** The JVM leaves these ignored if it was started so, and its children inherit that. */
  private static final Set<Integer> KEPT_BY_THE_JVM =
      Set.of(
          Signal.HUP.number(),
          Signal.INT.number(),
          Signal.TERM.number(),
          Signal.TSTP.number(),
          Signal.TTIN.number(),
          Signal.TTOU.number());

  private final int pid;
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile int code;

  private UnrecordedProcess(int pid) {
    this.pid = pid;
  }

  /** Returns empty if a {@code ProcessBuilder} will do, which saves loading native code. */
  static Optional<Process> start(
      Launch command, Collection<InheritedDescriptor> descriptors, Set<Integer> ignored) {
    if (descriptors.isEmpty()
        && KEPT_BY_THE_JVM.containsAll(ignored)
        && Stream.concat(Stream.of(command.program()), command.args().stream())
            .allMatch(word -> OsText.encode(word).isUtf8())) {
      return Optional.empty();
    }
    try {
      return Optional.of(spawn(command, descriptors, ignored));
    } catch (LinkageError e) {
      throw NativeFailure.of(e);
    }
  }

  private static Process spawn(
      Launch command, Collection<InheritedDescriptor> descriptors, Set<Integer> ignored) {
    Exec exec = ExecResolver.resolve(command.withPipes());
    var fds = new HashMap<Integer, Fd>();
    Stream.concat(Stream.of(0, 1, 2), descriptors.stream().map(InheritedDescriptor::number))
        .forEach(number -> fds.put(number, Fd.standard(number)));
    var process =
        new UnrecordedProcess(
            PosixSpawn.start(exec, new Spawn(fds, Spawn.OUR_GROUP, null, null, ignored, false)));
    Threads.daemon("wait", process::await).start();
    return process;
  }

  private void await() {
    code = ChildProcess.reap(pid).code();
    ended.countDown();
  }

  @Override
  public long pid() {
    return pid;
  }

  @Override
  public int waitFor() throws InterruptedException {
    ended.await();
    return code;
  }

  @Override
  public int exitValue() {
    if (ended.getCount() > 0) {
      throw new IllegalThreadStateException("the process has not exited");
    }
    return code;
  }

  @Override
  public void destroy() {
    if (isAlive()) {
      Libc.kill(pid, Os.number(Signal.TERM));
    }
  }

  @Override
  public OutputStream getOutputStream() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public InputStream getInputStream() {
    return InputStream.nullInputStream();
  }

  @Override
  public InputStream getErrorStream() {
    return InputStream.nullInputStream();
  }
}
