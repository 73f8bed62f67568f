package dev.ccontrol.replay.internal.session;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.terminal.KeyModes;
import dev.ccontrol.replay.internal.terminal.Keys;
import dev.ccontrol.replay.internal.terminal.Mouse;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.text.Bytes;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * An input that a terminal sends only to a program that has asked for it: an action of the mouse,
 * or a change of focus. Callers wait until it {@link #isDecided}, and then send its {@link #bytes}.
 */
public final class RequestedInput {
  private final SessionCore session;
  private final Action action;
  private final UnaryOperator<String> mask;

  /** Takes a {@link MouseAction} or an {@link Action.Focus}. {@code mask} is applied to errors. */
  public RequestedInput(SessionCore session, Action action, UnaryOperator<String> mask) {
    this.session = session;
    this.action = action;
    this.mask = mask;
  }

  /** Returns whether the input can be sent now, or has a fault that waiting would not mend. */
  public boolean isDecided() {
    try {
      encode();
      return true;
    } catch (ReplayException e) {
      return e.code() != ErrorCode.E_TIMEOUT;
    }
  }

  /**
   * Returns the input's bytes, or throws the reason why there are none.
   *
   * @param evidence gives the end of an error's message, which shows the screen
   */
  public Bytes bytes(Supplier<String> evidence) {
    try {
      return encode();
    } catch (ReplayException e) {
      if (session.exit() != null) {
        throw new ReplayException(
            ErrorCode.E_PROCESS_EXIT,
            "the program had ended with " + session.exit() + " before this input");
      }
      throw new ReplayException(e.code(), e.detail() + evidence.get());
    }
  }

  private Bytes encode() {
    KeyModes modes = session.terminal().keyModes();
    return action instanceof Action.Focus focus
        ? Keys.focus(focus.focused(), modes)
        : new Mouse(session.screen(), modes, mask).encode((MouseAction) action);
  }
}
