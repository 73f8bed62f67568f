package dev.ccontrol.replay.pty.internal.console;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.console.Lookahead;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.pty.internal.caller.CallerInheritance;
import dev.ccontrol.replay.spi.Inheritance;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** This process's console. On ordinary pipes, files and terminals it loads no native code. */
public final class ProcessConsole implements Console, Inheritance.Source {
  private static final AtomicBoolean ATTACHED = new AtomicBoolean();

  @Override
  public Optional<TerminalSize> terminal() {
    return Stty.size();
  }

  @Override
  public boolean writesToTerminal() {
    return StreamKind.of(1) == StreamKind.DEVICE && Stty.stdoutIsTerminal();
  }

  @Override
  public Optional<Inheritance> inheritance() {
    return CallerInheritance.ofThisProcess();
  }

  @Override
  public Attachment attach(boolean rawKeys, Events events) {
    if (!ATTACHED.compareAndSet(false, true)) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "the console is connected to another program already; end that interaction first");
    }
    var attachment = new Attached(events);
    try {
      attachment.listen();
      if (rawKeys) {
        attachment.enterRawMode();
      }
      return attachment;
    } catch (RuntimeException | Error e) {
      attachment.close();
      throw e;
    }
  }

  private static final class Attached implements Attachment {
    private final StandardInput stdin = new StandardInput();
    private final StandardOutput stdout = new StandardOutput(Channel.STDOUT);
    private final StandardOutput stderr = new StandardOutput(Channel.STDERR);
    private final SignalHandlers handlers = new SignalHandlers();
    private final Thread exitHook = new Thread(this::restoreTerminal, "ccontrol-restore-terminal");
    private final Events events;
    private @Nullable String savedSettings;
    private boolean closed;

    Attached(Events events) {
      this.events = events;
    }

    void listen() {
      for (Signal signal : List.of(Signal.INT, Signal.TERM, Signal.HUP)) {
        handlers.install(signal, () -> events.signalled(signal));
      }
      handlers.install(Signal.WINCH, this::reportSize);
    }

    /** One at a time, so that the last size reported is the last one set. */
    private void reportSize() {
      synchronized (handlers) {
        Stty.size().ifPresent(events::resized);
      }
    }

    synchronized void enterRawMode() {
      if (StreamKind.of(0) == StreamKind.DEVICE) {
        Runtime.getRuntime().addShutdownHook(exitHook);
        savedSettings = Stty.enterRawMode().orElse(null);
      }
    }

    @Override
    public synchronized void suspend() {
      if (savedSettings != null) {
        Optional<TerminalSize> size = Stty.size();
        restoreTerminal();
        Stty.suspendJob();
        savedSettings = Stty.enterRawMode().orElse(null);
        if (!Stty.size().equals(size)) {
          reportSize(); // Only the foreground job is told of a new size.
        }
      }
    }

    private synchronized void restoreTerminal() {
      if (savedSettings != null) {
        Stty.restore(savedSettings);
        savedSettings = null;
      }
    }

    @Override
    public Bytes read(int max) {
      return stdin.read(max);
    }

    @Override
    public boolean sharesInput() {
      // A program may read a terminal by itself, as /dev/tty.
      return stdin.canLookAhead() || StreamKind.of(0) == StreamKind.DEVICE;
    }

    @Override
    public Optional<Lookahead> lookahead() {
      return stdin.lookahead();
    }

    @Override
    public boolean write(Channel channel, Bytes data) {
      return (channel == Channel.STDERR ? stderr : stdout).write(data);
    }

    @Override
    public boolean outputClosed() {
      return stdout.readerGone();
    }

    @Override
    public synchronized void close() {
      if (closed) {
        return;
      }
      closed = true;
      try {
        stdin.close();
        restoreTerminal();
        Runtime.getRuntime().removeShutdownHook(exitHook);
      } catch (IllegalStateException exiting) {
        // The hook runs, and finds nothing left to do.
      } finally {
        handlers.restore();
        ATTACHED.set(false);
      }
    }
  }
}
