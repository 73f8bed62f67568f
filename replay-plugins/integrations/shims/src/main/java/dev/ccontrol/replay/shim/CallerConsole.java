package dev.ccontrol.replay.shim;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.console.Lookahead;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.spi.CallerProcess;
import dev.ccontrol.replay.spi.ForeignStreams;
import dev.ccontrol.replay.spi.Inheritance;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The streams, terminal and signals of one call, as the console that its program runs on. */
final class CallerConsole
    implements Console, Console.Attachment, CallerProcess, Inheritance.Source {
  static final Optional<ForeignStreams> STREAMS =
      ServiceLoader.load(ForeignStreams.class, ForeignStreams.class.getClassLoader()).findFirst();

  /** How long a blocked write may last after a signal that normally ends a program. */
  private static final int GRACE_SECONDS = 2;

  private static final Set<Signal> ENDING =
      Set.of(Signal.HUP, Signal.INT, Signal.QUIT, Signal.TERM, Signal.KILL);
  private static final int CTRL_C = 3;
  private static final long WAKE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private static final Pattern JOB_RUNNER = Pattern.compile(".*/(?:[gb]?make|ninja|xargs)");

  private final ShimProcess shim;
  private final CallerInput input;
  private final CallerOutput output;
  private final boolean sameOutput;
  private final CallerTerminals terminals;
  private final CompletableFuture<Events> attached = new CompletableFuture<>();
  private final Object waking = new Object();
  private volatile @Nullable String device;
  private @Nullable TerminalSize size;
  private volatile boolean raw;
  private volatile boolean ctrlC;
  private volatile boolean writing;
  private volatile @Nullable Signal cutShortBy;
  private volatile boolean closed;
  private volatile boolean replayIdle;

  CallerConsole(
      ShimProcess shim,
      CallerInput input,
      CallerOutput output,
      boolean sameOutput,
      CallerTerminals terminals) {
    this.shim = shim;
    this.input = input;
    this.output = output;
    this.sameOutput = sameOutput;
    this.terminals = terminals;
  }

  /** Finds the caller's terminal, and returns its size. */
  TerminalSize findTerminal() {
    String name = shim.ask("tty").orElse("");
    try {
      size = terminals.size(name);
    } catch (IOException e) {
      throw terminalFailure(e);
    }
    device = name;
    return size;
  }

  @Override
  public Optional<TerminalSize> terminal() {
    return Optional.ofNullable(size);
  }

  @Override
  public Optional<Inheritance> inheritance() {
    Optional<Inheritance> inheritance = STREAMS.flatMap(shim::inheritance);
    if (input.isEmpty()) {
      inheritance.ifPresent(Inheritance::pipeStdin);
    }
    return inheritance;
  }

  @Override
  public Attachment attach(boolean rawKeys, Events events) {
    if (rawKeys) {
      try {
        shim.order("raw " + terminals.acquire(requireNonNull(device)));
      } catch (IOException e) {
        throw terminalFailure(e);
      }
      raw = true;
      var waker = new Thread(this::wakeForResizes, "ccontrol-shim-resize");
      waker.setDaemon(true);
      waker.start();
    }
    attached.complete(events);
    return this;
  }

  /**
   * While bash waits for an order, it puts off its trap for SIGWINCH until one comes. So a script
   * that runs in bash gets an order now and then. Other shells answer that they need none.
   */
  private void wakeForResizes() {
    boolean needed = true;
    while (needed) {
      LockSupport.parkNanos(WAKE_NANOS);
      synchronized (waking) {
        needed = raw && shim.ask("wake").orElse("").equals("again");
      }
    }
  }

  private static ReplayException terminalFailure(IOException cause) {
    return new ReplayException(
        ErrorCode.E_IO,
        "cannot set up the caller's terminal (" + cause.getMessage() + "). Use --pipes.",
        cause);
  }

  /** What a call waits for that the ended run may never give. */
  enum Stall {
    NONE,
    /** Input that no other process of the run can give. */
    INPUT,
    /** The signal that the recorded program got at this point. */
    SIGNAL
  }

  Stall stall() {
    if (input.isWaiting()) {
      return device == null && shim.proc().filter(ProcEntry::stdinComesFromUs).isPresent()
          ? Stall.INPUT
          : Stall.NONE;
    }
    return replayIdle ? Stall.SIGNAL : Stall.NONE;
  }

  void endInput() {
    replayIdle = false;
    input.close();
  }

  @Override
  public void replayIdle(boolean idle) {
    replayIdle = idle;
  }

  /** Passes on a signal that the shim script received. */
  void signalled(Signal signal) {
    if (closed) {
      return;
    }
    if (ENDING.contains(signal)) {
      // The application may keep every thread of the common pool waiting for this call.
      CompletableFuture.delayedExecutor(
              GRACE_SECONDS,
              TimeUnit.SECONDS,
              task -> new Thread(task, "ccontrol-shim-signal").start())
          .execute(() -> unblock(signal));
    }
    var unused = attached.thenAccept(events -> deliver(signal, events));
  }

  private void deliver(Signal signal, Events events) {
    String terminal = device;
    if (signal != Signal.WINCH) {
      events.signalled(signal);
    } else if (terminal != null) {
      try {
        events.resized(terminals.size(terminal));
      } catch (IOException hungUp) {
        // The terminal has hung up. The program learns of that when its input ends.
      }
    }
  }

  /**
   * The signal would have killed a real program that was blocked in a write, so it ends the call
   * too. The engine does this only for TERM, HUP and KILL, and cannot stop the script from waiting
   * for its reader.
   */
  private void unblock(Signal signal) {
    if (writing && !closed) {
      cutShortBy = signal;
      output.close();
    }
  }

  @Override
  public boolean sharesInput() {
    return true;
  }

  @Override
  public Optional<Lookahead> lookahead() {
    return input.lookahead();
  }

  @Override
  public Bytes read(int max) {
    Bytes data = input.read(max);
    if (!data.isEmpty()) {
      ctrlC = data.indexOf(CTRL_C, 0) >= 0;
    }
    return data;
  }

  @Override
  public boolean write(Channel channel, Bytes data) {
    replayIdle = false;
    writing = true;
    try {
      return output.write(sameOutput ? Channel.STDOUT : channel, data);
    } finally {
      writing = false;
    }
  }

  @Override
  public boolean outputClosed() {
    return shim.gone()
        || shim.proc()
            .flatMap(entry -> STREAMS.map(streams -> streams.hasNoReader(entry.stdout())))
            .orElse(false);
  }

  @Override
  public void suspend() {
    String terminal = requireNonNull(device);
    try {
      TerminalSize before = terminals.size(terminal);
      terminals.release(terminal);
      shim.ask("suspend");
      terminals.acquire(terminal);
      if (!terminals.size(terminal).equals(before)) {
        signalled(Signal.WINCH); // Only the foreground job is told of a new size.
      }
    } catch (IOException e) {
      raw = false;
      throw terminalFailure(e);
    }
  }

  /** Waits for the output to be shown before it restores the terminal, whose settings affect it. */
  @Override
  public void close() {
    closed = true;
    try {
      input.close();
    } finally {
      output.close();
      if (raw) {
        synchronized (waking) { // No order may follow the last one.
          raw = false;
        }
        shim.ask("drain");
        terminals.release(requireNonNull(device));
        shim.order("cooked");
      }
    }
  }

  /** Makes the shim script exit with the program's status, or die of its signal. */
  void end(ExitStatus status) {
    Signal signal = cutShortBy;
    if (signal != null) {
      shim.order("abort " + signal + " " + ExitStatus.killedBy(signal).code());
    } else if (device != null && ctrlC && status.signal() == Signal.INT) {
      // The terminal was raw, so the script that made the call has not had its own SIGINT.
      shim.order("group INT");
    }
    output.end("", status);
  }

  @Override
  public WaitingInput waitingInput() {
    return input.waiting();
  }

  @Override
  public void callGoesOn() {
    shim.listen();
    output.stream();
  }

  @Override
  public List<Ancestor> ancestors() {
    var ancestors = new ArrayList<Ancestor>();
    Optional<ProcessHandle> each = ProcessHandle.of(shim.pid());
    while (each.isPresent()) {
      ProcessHandle process = each.get();
      ancestors.add(
          new Ancestor(
              process.pid(),
              process.info().command().filter(JOB_RUNNER.asMatchPredicate()).isPresent()));
      each = process.equals(ProcessHandle.current()) ? Optional.empty() : process.parent();
    }
    return ancestors;
  }

  @Override
  public Set<Long> runningProcesses() {
    return ProcessHandle.current()
        .descendants()
        .map(ProcessHandle::pid)
        .collect(Collectors.toSet());
  }
}
