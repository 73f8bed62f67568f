package dev.ccontrol.replay.session;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.TerminalEvent;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The screen at one moment, and what led to it since the last {@link Session#observe()}.
 *
 * @param screen what a person would see
 * @param output the raw output; it ends with a whole character unless the program has ended
 * @param events what the screen does not show, oldest first; at most 1,000
 * @param exit how the program ended, or null if it has not
 */
public record ScreenUpdate(
    Screen screen, Bytes output, List<TerminalEvent> events, @Nullable ExitStatus exit) {
  /** Copies the events. */
  public ScreenUpdate {
    events = List.copyOf(events);
  }
}
