package dev.ccontrol.replay.internal.conversation;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.text.Bytes;

/**
 * Output that the caller has had ahead of its time, and that must not be shown again when it comes.
 */
public final class AlreadyShown {
  private Transcript ahead = Transcript.EMPTY;

  public Transcript get() {
    return ahead;
  }

  public void set(Transcript ahead) {
    this.ahead = ahead;
  }

  /** Returns the part of the output that is new. Once the output departs, all of it is. */
  public Bytes skip(Channel channel, Bytes output) {
    Bytes shown = ahead.on(channel);
    if (shown.isEmpty()) {
      return output;
    }
    int common = shown.commonPrefix(output);
    ahead = ahead.beyond(Transcript.of(channel, common == output.length() ? output : shown));
    return output.slice(common, output.length());
  }
}
