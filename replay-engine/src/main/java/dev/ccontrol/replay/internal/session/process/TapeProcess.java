package dev.ccontrol.replay.internal.session.process;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.internal.session.ProgramActivity;
import dev.ccontrol.replay.internal.transport.InputPump;
import dev.ccontrol.replay.internal.transport.StreamControl;
import dev.ccontrol.replay.internal.transport.TransportWrapper;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.LocalProcess;
import dev.ccontrol.replay.spi.Redirections;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link Process} over a transport. Its recording is saved before {@code waitFor} returns. */
public final class TapeProcess extends Process {
  /** Ids for replayed processes. They lie above all real ids, so signalling one harms nothing. */
  private static final AtomicLong REPLAYED_IDS = new AtomicLong(1L << 23);

  /** How much a real pipe accepts before its writer learns that the reader has gone. */
  private static final int PIPE_BYTES = 1 << 16;

  private final long replayedId = REPLAYED_IDS.incrementAndGet();
  private final TimeSource time;
  private final ProgramActivity activity;
  private final OutputTarget out;
  private final OutputTarget err;
  private final @Nullable InputStream source;

  /** Completes when the program ends. {@link #finished} follows once its tape is saved. */
  private final CompletableFuture<ExitStatus> ending;

  private final CompletableFuture<ExitStatus> finished = new CompletableFuture<>();
  private final AtomicLong undeliveredBytes = new AtomicLong();
  private final boolean ownsSource;
  private final Descendants descendants = new Descendants();
  private final ProcessHandle handle;
  private volatile @Nullable Transport transport;
  private volatile OutputStream stdin = OutputStream.nullOutputStream();

  private TapeProcess(
      ProcessBuilder builder,
      @Nullable InputStream input,
      Redirections redirections,
      TimeSource time)
      throws IOException {
    this.time = time;
    this.activity = new ProgramActivity(time);
    this.ending = activity.ending;
    this.source =
        input != null || builder.redirectInput().type() == Redirect.Type.PIPE
            ? input
            : redirections.source(builder.redirectInput());
    this.ownsSource = input != null || builder.redirectInput().type() == Redirect.Type.READ;
    this.out =
        new OutputTarget(builder.redirectOutput(), Channel.STDOUT, redirections, this::checkIdle);
    this.err =
        new OutputTarget(
            builder.redirectErrorStream() ? Redirect.DISCARD : builder.redirectError(),
            Channel.STDERR,
            redirections,
            this::checkIdle);
    this.handle =
        new TapeProcessHandle(
            this,
            this::realHandle,
            descendants,
            new TapeProcessHandle.CommandInfo(
                List.copyOf(builder.command()), time.clock().instant()));
  }

  /**
   * Starts what the builder describes.
   *
   * @param input the process's stdin, or null for the builder's
   * @param onClose registers an action for the closing of the {@code Replay}, and returns what
   *     cancels it
   */
  public static Process start(
      ProcessBuilder builder,
      @Nullable InputStream input,
      Host host,
      Redirections redirections,
      TimeSource time,
      TransportFactory factory,
      Function<Runnable, Runnable> onClose)
      throws IOException {
    List<String> command = builder.command();
    Launch launch =
        Launch.of(command.get(0), command.subList(1, command.size()))
            .withWholeEnv(builder.environment(), host.environment());
    launch = builder.redirectErrorStream() ? launch.withMergedPipes() : launch.withPipes();
    launch = builder.directory() == null ? launch : launch.withCwd(builder.directory().toPath());
    var process = new TapeProcess(builder, input, redirections, time);
    try {
      process.connect(factory.open(launch, process.new Listener()), onClose);
    } catch (ReplayException e) {
      process.endStreams(e);
      if (e.code() == ErrorCode.E_IO) {
        throw cannotRun(builder, e);
      }
      throw e;
    }
    return process;
  }

  /** Begins as the JDK's message does, since callers look there for the reason. */
  private static IOException cannotRun(ProcessBuilder builder, ReplayException failure) {
    String folder =
        builder.directory() == null ? "" : " (in directory \"" + builder.directory() + "\")";
    String reason =
        switch (failure.exitCode()) {
          case 126 -> "error=13, Permission denied: ";
          case 127 -> "error=2, No such file or directory: ";
          default -> "";
        };
    return new IOException(
        "Cannot run program \""
            + builder.command().get(0)
            + "\""
            + folder
            + ": "
            + reason
            + failure.detail(),
        failure);
  }

  private void connect(Transport opened, Function<Runnable, Runnable> onClose) throws IOException {
    transport = opened;
    if (source == null) {
      stdin = new BufferedOutputStream(new ProcessStdin(opened, activity));
    } else {
      stdin.close();
      var input = new RedirectedInput(source, ownsSource, opened, activity);
      InputPump.start(input::read, input);
      // The Replay may be closed before the program ends, and the pump must stop then too.
      var unused = finished.whenComplete((status, failure) -> ending.cancel(false));
    }
    Runnable unregister = onClose.apply(() -> finish(ExitStatus.killedBy(Signal.TERM), null));
    // A replay that reads no input has ended by now, and needs no thread.
    Executor finisher =
        ending.isDone() && opened.pid().isEmpty()
            ? Runnable::run
            : task -> daemon("ccontrol-process-exit", task);
    var unused =
        ending.whenCompleteAsync(
            (status, failure) -> {
              try {
                finish(status, failure);
              } catch (RuntimeException e) {
                finished.completeExceptionally(e);
              } finally {
                unregister.run();
              }
            },
            finisher);
  }

  private static void daemon(String name, Runnable task) {
    var thread = new Thread(task, name);
    thread.setDaemon(true);
    thread.start();
  }

  /** Closes the transport, which saves the recording, and only then lets {@code waitFor} return. */
  private synchronized void finish(@Nullable ExitStatus status, @Nullable Throwable failure) {
    if (finished.isDone()) {
      return;
    }
    Transport program = requireNonNull(transport);
    if (undeliveredBytes.get() > 0) {
      StreamControl.of(program).abandon();
    }
    try {
      endStreams(failure instanceof ReplayException known ? known : null);
      if (failure == null) {
        TransportWrapper.processOf(program).ifPresent(LocalProcess::spareBackground);
      }
      program.close();
    } catch (RuntimeException e) {
      finished.completeExceptionally(e);
      throw e;
    }
    if (failure != null) {
      finished.completeExceptionally(failure);
    } else {
      finished.complete(
          ending.isDone() && !ending.isCompletedExceptionally() ? ending.join() : status);
    }
  }

  private void endStreams(@Nullable ReplayException failure) {
    out.end(failure);
    err.end(failure);
    try {
      if (source != null) {
        source.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class Listener implements TransportListener {
    @Override
    public void output(Channel channel, Bytes data) {
      activity.changed();
      Transport program = transport;
      boolean real = program != null && program.pid().isPresent();
      if (!(channel == Channel.STDOUT ? out : err).write(data, real)
          && real
          && undeliveredBytes.addAndGet(data.length()) > PIPE_BYTES) {
        ending.complete(ExitStatus.killedBy(Signal.PIPE));
      }
    }

    @Override
    public void exited(ExitStatus status) {
      ending.complete(status);
    }

    @Override
    public void failed(ReplayException failure) {
      ending.completeExceptionally(failure);
    }
  }

  /**
   * Tells a replay how long its caller has been silent, so that a blocked call fails if the tape
   * cannot go on. Such a call cannot announce a wait as a session does, since another thread may
   * yet write.
   */
  private void checkIdle() {
    Duration quiet = activity.quiet();
    if (quiet.toNanos() < OutputPipe.IDLE_CHECK_NANOS) {
      return;
    }
    StreamControl control = StreamControl.of(requireNonNull(transport));
    try {
      if (control.isCut() && out.pipe().isClosed()) {
        ending.complete(ExitStatus.killedBy(Signal.PIPE));
        return;
      }
      control.idle(quiet, activity.inputEnded());
      if (!control.isReplaying()) {
        activity.changed(); // The real program may have taken over, and want more input.
      }
    } catch (ReplayException e) {
      ending.completeExceptionally(e);
    }
  }

  @Override
  public OutputStream getOutputStream() {
    return stdin;
  }

  @Override
  public InputStream getInputStream() {
    return out.pipe();
  }

  @Override
  public InputStream getErrorStream() {
    return err.pipe();
  }

  @Override
  public int waitFor() throws InterruptedException {
    waitFor(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    return exitValue();
  }

  @Override
  public boolean waitFor(long timeout, TimeUnit unit) throws InterruptedException {
    long deadline = time.now() + Math.min(unit.toNanos(timeout), Long.MAX_VALUE / 2);
    while (true) {
      try {
        finished.get(
            Math.min(deadline - time.now(), OutputPipe.IDLE_CHECK_NANOS), TimeUnit.NANOSECONDS);
        return true;
      } catch (ExecutionException e) {
        throw e.getCause() instanceof RuntimeException cause
            ? cause
            : new IllegalStateException(e.getCause());
      } catch (TimeoutException e) {
        if (deadline - time.now() <= 0) {
          return false;
        }
        checkIdle();
      }
    }
  }

  @Override
  public int exitValue() {
    if (!finished.isDone()) {
      throw new IllegalThreadStateException("process hasn't exited");
    }
    try {
      return finished.join().code();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public boolean isAlive() {
    if (!ending.isDone()) {
      checkIdle();
    }
    return !finished.isDone();
  }

  @Override
  public void destroy() {
    signal(Signal.TERM);
  }

  @Override
  public Process destroyForcibly() {
    signal(Signal.KILL);
    return this;
  }

  /**
   * Never throws. If no tape answers the signal, {@code waitFor} and the streams report the miss.
   */
  private void signal(Signal signal) {
    try {
      activity.changed();
      requireNonNull(transport).signal(signal);
    } catch (ReplayException e) {
      ending.completeExceptionally(e);
    }
    descendants.sendHeldSignals();
  }

  @Override
  public boolean supportsNormalTermination() {
    return true;
  }

  @Override
  public long pid() {
    return requireNonNull(transport).pid().orElse(replayedId);
  }

  @Override
  public ProcessHandle toHandle() {
    return handle;
  }

  private Optional<ProcessHandle> realHandle() {
    OptionalLong pid = requireNonNull(transport).pid();
    return pid.isPresent() && !ending.isDone()
        ? ProcessHandle.of(pid.getAsLong())
        : Optional.empty();
  }

  @Override
  public String toString() {
    boolean exited = finished.isDone() && !finished.isCompletedExceptionally();
    return "Process[pid="
        + pid()
        + ", exitValue="
        + (exited ? exitValue() : "\"not exited\"")
        + "]";
  }
}
