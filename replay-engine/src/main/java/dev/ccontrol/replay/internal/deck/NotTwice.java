package dev.ccontrol.replay.internal.deck;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.AlreadyShown;
import dev.ccontrol.replay.internal.play.Handover;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.TransportListener;

/** Keeps a program that has taken over from repeating what the replay has shown already. */
final class NotTwice implements TransportListener {
  private final TransportListener listener;
  private final AlreadyShown shown = new AlreadyShown();
  private final boolean mustLineUp;
  private boolean over;

  NotTwice(TransportListener listener, Handover handover, boolean terminal) {
    this.listener = listener;
    this.mustLineUp = terminal && handover.typedAhead();
    shown.set(handover.shownEarly());
    if (terminal) {
      shown.typed(handover.keys());
    }
  }

  @Override
  public void output(Channel channel, Bytes data) {
    if (mustLineUp && shown.contradicts(data)) {
      failed(
          new ReplayException(
              ErrorCode.E_REPLAY_MISMATCH,
              "input was typed ahead, and the real program's output does not line up with what the tape has shown of its answer. Record the session again with --record overwrite."));
    }
    Bytes fresh = shown.skip(channel, data);
    if (!over && !fresh.isEmpty()) {
      listener.output(channel, fresh);
    }
  }

  @Override
  public void exited(ExitStatus status) {
    if (!over) {
      listener.exited(status);
    }
  }

  @Override
  public void failed(ReplayException failure) {
    if (!over) {
      over = true;
      listener.failed(failure);
    }
  }
}
