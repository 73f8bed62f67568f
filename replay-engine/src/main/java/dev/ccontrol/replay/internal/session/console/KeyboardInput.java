package dev.ccontrol.replay.internal.session.console;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.internal.session.ProgramActivity;
import dev.ccontrol.replay.internal.session.ProgramInput;
import dev.ccontrol.replay.internal.terminal.TerminalModeTracker;
import dev.ccontrol.replay.internal.transport.TransportWrapper;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.spi.LocalProcess;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import java.util.Optional;

/**
 * Passes on the keys of a real terminal in raw mode. That terminal no longer suspends its job on
 * Ctrl-Z, and the program's own terminal has no shell to return to, so this class does both. A
 * suspension leaves no input on the tape.
 */
final class KeyboardInput extends ProgramInput {
  private static final int CTRL_Z = 0x1a;

  private final Console.Attachment console;
  private final Console.Events events;
  private final TerminalModeTracker modes;

  KeyboardInput(
      Console.Attachment console,
      Console.Events events,
      TerminalModeTracker modes,
      Transport program,
      ProgramActivity activity) {
    super(program, activity);
    this.console = console;
    this.events = events;
    this.modes = modes;
  }

  @Override
  public void write(Bytes data) throws InterruptedException {
    int at = data.indexOf(CTRL_Z, 0);
    if (at < 0 || !control.suspendsOn(CTRL_Z)) {
      super.write(data);
      return;
    }
    if (at > 0) {
      super.write(data.slice(0, at));
    }
    suspend();
    if (at + 1 < data.length()) {
      write(data.slice(at + 1, data.length()));
    }
  }

  private void suspend() {
    Optional<LocalProcess> process = TransportWrapper.processOf(program);
    process.ifPresent(LocalProcess::pause);
    try {
      show(modes.undo());
      console.suspend();
      show(modes.redo());
    } finally {
      process.ifPresent(paused -> paused.resume(modes.onAlternateScreen()));
    }
  }

  private void show(Bytes controls) {
    if (!controls.isEmpty()) {
      console.write(Channel.STDOUT, controls);
    }
  }

  /** A terminal's input ends only when it hangs up. */
  @Override
  protected void sendEnd() {
    events.signalled(Signal.HUP);
  }
}
