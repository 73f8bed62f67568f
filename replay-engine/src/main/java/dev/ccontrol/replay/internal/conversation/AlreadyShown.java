package dev.ccontrol.replay.internal.conversation;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.text.Bytes;

/**
 * Output that the caller has had ahead of its time, and that must not be shown again when it comes.
 */
public final class AlreadyShown {
  private final TypedKeys typed = new TypedKeys();
  private Transcript ahead = Transcript.EMPTY;

  /** Notes keys that were sent to a terminal, whose echo may then stand anywhere. */
  public void typed(Bytes keys) {
    typed.add(keys);
  }

  public Transcript get() {
    return ahead;
  }

  public void set(Transcript ahead) {
    this.ahead = ahead;
  }

  /** Returns whether a terminal's output differs from what was shown in more than its echo. */
  public boolean contradicts(Bytes output) {
    return typed.align(ahead.out(), output).departed();
  }

  /** Returns the part of the output that is new. Once the output departs, all of it is. */
  public Bytes skip(Channel channel, Bytes output) {
    Bytes shown = ahead.on(channel);
    if (shown.isEmpty()) {
      return output;
    }
    TypedKeys.Alignment aligned = typed.align(shown, output);
    int passed = aligned.departed() ? 0 : aligned.shown();
    int at = aligned.departed() ? 0 : aligned.output();
    int common =
        shown.slice(passed, shown.length()).commonPrefix(output.slice(at, output.length()));
    boolean more = at + common == output.length();
    ahead = ahead.beyond(Transcript.of(channel, more ? shown.slice(0, passed + common) : shown));
    return output.slice(at + common, output.length());
  }
}
