package dev.ccontrol.replay.internal.scenario.capture;

import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.screen.Screen;
import java.util.List;

/**
 * One thing that the person did, or the end of the session, and what they had seen by then.
 *
 * @param millis since the program started
 * @param frames what was drawn since the moment before
 * @param screen what showed just before the action
 */
record Moment(Action action, long millis, List<Frame> frames, Screen screen) {

  Moment with(Action other) {
    return new Moment(other, millis, frames, screen);
  }
}
