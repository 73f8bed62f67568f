package dev.ccontrol.replay.internal.session.console;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.runtime.settings.Log;
import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.internal.session.ProgramActivity;
import dev.ccontrol.replay.internal.session.ProgramInput;
import dev.ccontrol.replay.internal.terminal.Responder;
import dev.ccontrol.replay.internal.terminal.TerminalModeTracker;
import dev.ccontrol.replay.internal.transport.InputPump;
import dev.ccontrol.replay.internal.transport.StreamControl;
import dev.ccontrol.replay.internal.transport.TransportWrapper;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.spi.CallerProcess;
import dev.ccontrol.replay.spi.Inheritance;
import dev.ccontrol.replay.spi.LocalProcess;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one program connected to a console, until it ends, its reader goes away or we are told to
 * stop.
 */
public final class ConsoleBridge implements TransportListener, Console.Events {

  /** How often a silent replay is asked whether it is stuck. */
  private static final Duration TICK = Duration.ofMillis(500);

  /** How long a program on a terminal gets to obey SIGTERM. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  /** How often stdout's reader is looked for, if a program would outlive it. */
  private static final Duration READER_TICK = Duration.ofMillis(20);

  private static final Duration HINT_AFTER = Duration.ofSeconds(3);

  private static final Set<Signal> STOPPING = Set.of(Signal.TERM, Signal.HUP, Signal.KILL);

  private final Launch launch;
  private final Optional<Inheritance> inheritance;
  private final boolean rawKeys;
  private final boolean merged;
  private final Log log;
  private final TimeSource time;
  private final ProgramActivity activity;
  private final BreakableOutput output;
  private final TerminalModeTracker modes = new TerminalModeTracker();
  private final CompletableFuture<ExitStatus> ending;
  private final CompletableFuture<Transport> opened = new CompletableFuture<>();
  private final AtomicBoolean hungUp = new AtomicBoolean();
  private final @Nullable Responder responder;
  private volatile Console.@Nullable Attachment console;

  private volatile boolean readerGone;
  private volatile boolean stdoutClosed;
  private volatile @Nullable Signal stopSignal;
  private volatile long stopDeadline;
  private volatile @Nullable Signal signalBeforeOpen;

  /**
   * Prepares one run.
   *
   * @param rawKeys whether a real terminal is on the other side of the program's PTY
   * @param merged whether the program's stderr goes to the console's stdout
   */
  public ConsoleBridge(
      Launch launch,
      Optional<Inheritance> inheritance,
      boolean rawKeys,
      boolean merged,
      Log log,
      TimeSource time) {
    this.inheritance = inheritance;
    this.launch = launch;
    this.rawKeys = rawKeys;
    this.merged = merged;
    this.log = log;
    this.time = time;
    this.activity = new ProgramActivity(time);
    this.ending = activity.ending;
    this.output = new BreakableOutput(time);
    TerminalSize size = launch.terminal();
    this.responder =
        size == null || rawKeys
            ? null
            : new Responder(size, answer -> whenOpen(program -> program.reply(answer)));
  }

  /**
   * Runs the program to its end.
   *
   * @param peekInReplay whether every replay looks ahead in a shared stdin. Most can do without,
   *     since they know how much to read
   */
  public ExitStatus run(Console host, TransportFactory factory, boolean peekInReplay) {
    try (Console.Attachment attached = host.attach(rawKeys, this)) {
      console = attached;
      try (Transport program = factory.open(launch, this)) {
        return converse(attached, program, peekInReplay);
      } catch (ReplayException e) {
        Signal signal = signalBeforeOpen;
        if (signal == null || opened.isDone() || e.code() != ErrorCode.E_IO) {
          throw e;
        }
        return ExitStatus.killedBy(signal);
      } finally {
        resetTerminal(attached);
        ending.cancel(false); // Releases the threads that still wait for the program.
      }
    }
  }

  private ExitStatus converse(
      Console.Attachment attached, Transport program, boolean peekInReplay) {
    if (attached instanceof CallerProcess caller
        && !(ending.isDone() && StreamControl.of(program).isReplaying())) {
      caller.callGoesOn();
    }
    ProgramInput input = inputFor(attached, program, peekInReplay);
    opened.complete(program);
    if (!ending.isDone()) {
      InputPump.start(input instanceof SharedInput shared ? shared::read : attached::read, input);
    }
    try {
      ExitStatus status = awaitEnding(attached, StreamControl.of(program));
      if (stopSignal == null
          && TransportWrapper.processOf(program).map(LocalProcess::spareBackground).orElse(false)) {
        log.log(
            System.Logger.Level.WARNING,
            "background",
            null,
            launch.programName()
                + " left a process running that can write to its output. What that writes from now on is neither passed on nor recorded");
      }
      return status;
    } finally {
      if (readerGone) {
        StreamControl.of(program).abandon();
      }
      if (input instanceof SharedInput shared) {
        shared.finish();
      }
    }
  }

  private ProgramInput inputFor(
      Console.Attachment attached, Transport program, boolean peekInReplay) {
    if (rawKeys) {
      return new KeyboardInput(attached, this, modes, program, activity);
    } else if (launch.onTerminal()) {
      return new LineFeeder(program, activity);
    }
    StreamControl control = StreamControl.of(program);
    return attached.sharesInput()
            && (peekInReplay || !control.isReplaying() || control.hasRivalTapes())
        ? new SharedInput(attached, inheritance, program, activity)
        : new ProgramInput(program, activity);
  }

  /**
   * Resets the terminal's modes for a program that was stopped before it could do that itself. One
   * that exits keeps its modes, except for reports that would spoil a person's next command line.
   */
  private void resetTerminal(Console.Attachment attached) {
    boolean stopped = stopSignal != null || ending.isCompletedExceptionally();
    Bytes undo =
        stopped
            ? modes.undo()
            : attached instanceof CallerProcess ? Bytes.EMPTY : modes.stopReports();
    if (!undo.isEmpty()) {
      attached.write(Channel.STDOUT, undo);
    }
  }

  private ExitStatus awaitEnding(Console.Attachment attached, StreamControl control) {
    boolean hinted = rawKeys;
    boolean watchReader = !ending.isDone() && outlivesReader();
    while (true) {
      try {
        return ending.get((watchReader ? READER_TICK : TICK).toMillis(), TimeUnit.MILLISECONDS);
      } catch (ExecutionException e) {
        throw e.getCause() instanceof RuntimeException cause
            ? cause
            : new IllegalStateException(e.getCause());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new ReplayException(
            ErrorCode.E_IO, "interrupted while " + launch.programName() + " ran", e);
      } catch (TimeoutException e) {
        if (watchReader && (stdoutClosed || attached.outputClosed())) {
          stdoutClosed = true;
          control.closeStdout();
        }
        Signal signal = stopSignal;
        Duration quiet = activity.quiet();
        if (signal != null && time.now() - stopDeadline >= 0 && mustEndAfterGrace(control)) {
          if (launch.onTerminal()) {
            log.log(
                System.Logger.Level.WARNING,
                "stopped",
                null,
                launch.programName()
                    + " still ran "
                    + GRACE.toSeconds()
                    + " s after SIG"
                    + signal
                    + ", and was ended");
          }
          return ExitStatus.killedBy(signal);
        }
        if (control.isReplaying() && quiet.compareTo(TICK) >= 0) {
          if (watchReader ? stdoutClosed && control.isCut() : attached.outputClosed()) {
            return ExitStatus.killedBy(Signal.PIPE);
          }
          boolean idle = control.idle(quiet, activity.inputEnded());
          attached.replayIdle(idle || control.hangs());
          if (idle && !hinted && quiet.compareTo(HINT_AFTER) >= 0) {
            hinted = true;
            log.log(
                System.Logger.Level.INFO,
                "waiting",
                null,
                "the recorded "
                    + launch.programName()
                    + " was given more input, its end or a signal before it went on; waiting for that");
          }
          if (!control.isReplaying()) {
            activity.changed();
          }
        }
      }
    }
  }

  /**
   * On pipes a program may take its time over a signal, or ignore it. On a terminal it may not:
   * shells ignore SIGTERM there, and whoever sent it wants the tape saved and the terminal back.
   */
  private boolean mustEndAfterGrace(StreamControl control) {
    return launch.onTerminal() || control.isCut();
  }

  @Override
  public void output(Channel from, Bytes data) {
    Channel channel = merged ? Channel.STDOUT : from;
    if (responder != null) {
      responder.feed(data);
    }
    if (rawKeys && !ending.isDone()) {
      modes.feed(data);
    }
    if (!ending.isDone()
        && !(stdoutClosed && channel == Channel.STDOUT)
        && !output.write(requireNonNull(console), channel, data)
        && channel == Channel.STDOUT) {
      loseReader();
    }
    activity.output(data);
  }

  /**
   * Ends the call, unless the program ignores SIGPIPE. A replay then learns of it in {@link
   * #awaitEnding}.
   */
  private void loseReader() {
    if (stopSignal == null && outlivesReader()) {
      stdoutClosed = true;
      whenOpen(
          program -> {
            if (!StreamControl.of(program).isReplaying()) {
              StreamControl.of(program).closeStdout();
            }
          });
    } else {
      readerGone = true;
      ending.complete(ExitStatus.killedBy(Signal.PIPE));
    }
  }

  private boolean outlivesReader() {
    return !launch.onTerminal()
        && inheritance.filter(caller -> caller.ignores(Signal.PIPE)).isPresent();
  }

  @Override
  public void exited(ExitStatus status) {
    ending.complete(status);
  }

  @Override
  public void failed(ReplayException failure) {
    ending.completeExceptionally(failure);
  }

  @Override
  public void resized(TerminalSize size) {
    if (rawKeys) {
      whenOpen(program -> program.resize(size));
    }
  }

  /** Passes a signal on. A replay that has no answer to it dies of it, as most programs would. */
  @Override
  public void signalled(Signal signal) {
    if (rawKeys && signal == Signal.HUP && hungUp.getAndSet(true)) {
      return; // A terminal that goes away both ends the input and sends the signal.
    }
    if (!opened.isDone() && (STOPPING.contains(signal) || signal == Signal.INT)) {
      signalBeforeOpen = signal; // The choice of a tape may be waiting for input on a descriptor.
      inheritance.ifPresent(Inheritance::stopWaiting);
    }
    if (STOPPING.contains(signal) && stopSignal == null) {
      stopDeadline = time.now() + GRACE.toNanos();
      stopSignal = signal;
      output.breakOffAfter(GRACE, () -> ending.complete(ExitStatus.killedBy(signal)), ending);
    }
    whenOpen(
        program -> {
          if (!StreamControl.of(program).takes(signal)) {
            ending.complete(ExitStatus.killedBy(signal));
          } else {
            program.signal(signal);
          }
        });
  }

  private void whenOpen(Consumer<Transport> action) {
    var unused =
        opened
            .thenAccept(action)
            .exceptionally(
                failure -> {
                  ending.completeExceptionally(
                      failure.getCause() == null ? failure : failure.getCause());
                  return null;
                });
  }
}
